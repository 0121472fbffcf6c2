// Package e2e helps the tests in its subfolders use the gamebook program as a
// person would. They are separate packages so that go test runs them side by side:
//
//	course     the shipped notebooks, and the commands that need only Go
//	frontend   Jupyter's clients: nbclient, nbgrader, nbconvert, JupyterLab in Chromium
//	anywhere   binaries, users and folders far from the checkout
//	classroom  JupyterHub on a shared install, and thirty students at once
//
// The first test that needs Python installs tools.yml in the user's cache folder,
// with micromamba, mamba or conda. "go test -short" skips all those. The tests
// that install from nothing run only with GAMEBOOK_TEST_INSTALLS=1.
//
// A lesson runs twice: as shipped, for its stored outputs and quoted figures, and with its
// answers filled in and other parameters. GAMEBOOK_TEST_SWEEP=1 adds more parameters, and
// its sliders' frames.
package e2e
