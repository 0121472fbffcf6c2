// The page holds only an image of the last frame, which is what shows where
// scripts do not run. Every other frame is in that image too, hidden.
(root => {
  const image = root.querySelector("img"), caption = root.querySelector("p");
  if (!image) return;
  const bytes = Uint8Array.from(atob(image.src.split(",")[1]), c => c.charCodeAt(0));
  const svg = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml").documentElement;
  const captions = [...svg.querySelectorAll("desc")].map(d => d.textContent), last = captions.length - 1;
  const layers = [...svg.querySelectorAll("[data-frames]")];
  svg.style.cssText = "max-width:100%;height:auto";
  image.replaceWith(svg);

  const bar = document.createElement("div");
  bar.style.cssText = "display:flex;gap:8px;align-items:center;max-width:540px;margin-top:4px";
  bar.innerHTML = '<button type="button">Back</button><button type="button">Forward</button>' +
    '<input type="range" min="0" aria-label="Step" style="flex:1;min-width:0"><span style="min-width:5em"></span>';
  // Or JupyterLab would take these keys from the controls.
  bar.onkeydown = event => { if (["ArrowLeft", "ArrowRight", "Home", "End", " "].includes(event.key)) event.stopPropagation(); };
  const [back, forward, slider, counter] = bar.children;
  caption.before(bar);
  caption.setAttribute("aria-live", "polite");
  slider.max = last;

  const show = step => {
    const frame = Math.max(0, Math.min(step, last));
    for (const layer of layers) {
      const spans = layer.dataset.frames.split(" ").map(span => span.split("-").map(Number));
      layer.setAttribute("display", spans.some(([from, until]) => from <= frame && frame < until) ? "inline" : "none");
    }
    slider.value = frame;
    counter.textContent = `${frame + 1} of ${last + 1}`;
    caption.textContent = captions[frame];
  };
  back.onclick = () => show(slider.valueAsNumber - 1);
  forward.onclick = () => show(slider.valueAsNumber + 1);
  slider.oninput = () => show(slider.valueAsNumber);
  show(0);
})(document.currentScript.parentElement);
