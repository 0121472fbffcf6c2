// A file system in memory, with the calls that Go's syscall package makes of Node's.

const constants = {
  O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536,
};
const workingFolder = "/work";
const nowhere = "/dev/null";

/** @param {string} code such as "ENOENT" */
function failure(code) {
  return Object.assign(new Error(code), { code });
}

class Entry {
  /** @param {Bytes | null} buffer null for a folder */
  constructor(buffer) {
    this.buffer = buffer;
    this.size = buffer?.length ?? 0;
    this.written = false;
  }

  content() {
    if (!this.buffer) throw failure("EISDIR");
    return this.buffer.subarray(0, this.size);
  }

  /** @param {number} size */
  resize(size) {
    const content = this.content();
    if (size > (this.buffer?.length ?? 0)) {
      this.buffer = new Uint8Array(Math.max(size, 2 * this.size));
      this.buffer.set(content);
    }
    content.fill(0, size);
    this.size = size;
    this.written = true;
  }

  stat() {
    const isFolder = !this.buffer;
    return {
      dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0,
      mode: isFolder ? 0o40755 : 0o100644, size: this.size, isDirectory: () => isFolder,
    };
  }
}

export class FileSystem {
  /** @type {Map<string, Entry>} by absolute path */
  #entries = new Map();
  /** @type {Map<number, {entry: Entry, at: number, appends: boolean, discards: boolean}>} */
  #open = new Map();
  #nextDescriptor = 3;
  #current = workingFolder;

  /** @param {Record<string, Bytes>} files for the working folder, by slash-separated name */
  constructor(files) {
    for (const folder of ["/", "/tmp", workingFolder]) this.#entries.set(folder, new Entry(null));
    this.#entries.set(nowhere, new Entry(new Uint8Array()));
    for (const [name, bytes] of Object.entries(files)) {
      const path = this.#resolve(name);
      for (let above = parentOf(path); !this.#entries.has(above); above = parentOf(above)) {
        this.#entries.set(above, new Entry(null));
      }
      this.#entries.set(path, new Entry(bytes));
    }
  }

  /** Returns the files that have been written in the working folder, by name. */
  written() {
    /** @type {Record<string, Bytes>} */
    const files = {};
    for (const [path, entry] of this.#entries) {
      if (entry.written && path.startsWith(`${workingFolder}/`)) files[path.slice(workingFolder.length + 1)] = entry.content();
    }
    return files;
  }

  /**
   * Makes this the file system of the next Go program to start in this worker.
   * @param {object} standard
   * @param {(descriptor: number, bytes: Bytes) => void} standard.print takes writes to os.Stdout and os.Stderr
   * @param {(bytes: Bytes) => void} standard.printRuntime takes what Go's runtime writes, and must not call Go
   * @param {(most: number) => Promise<Bytes>} [standard.input] answers a read of os.Stdin
   */
  install({ print, printRuntime, input }) {
    /** @type {Record<string, unknown>} */
    const fs = { constants, writeSync: (/** @type {number} */ _, /** @type {Bytes} */ bytes) => printRuntime(bytes) };
    for (const [name, call] of Object.entries(this.#calls(print, input))) {
      fs[name] = (/** @type {unknown[]} */ ...args) => answer(call, args);
    }
    const process = {
      pid: 1, ppid: 0, getuid: () => 0, getgid: () => 0, geteuid: () => 0, getegid: () => 0, umask: () => 0,
      cwd: () => this.#current,
      chdir: (/** @type {string} */ path) => {
        if (this.#find(path).buffer) throw failure("ENOTDIR");
        this.#current = this.#resolve(path);
      },
    };
    Object.assign(globalThis, { fs, process, path: { resolve: (/** @type {string} */ path) => this.#resolve(path) } });
  }

  /**
   * @param {(descriptor: number, bytes: Bytes) => void} print
   * @param {(most: number) => Promise<Bytes>} [input]
   */
  #calls(print, input) {
    /** @param {string} path */
    const stat = (path) => this.#find(path).stat();
    const unsupported = () => {
      throw failure("ENOSYS");
    };
    const ignored = () => {};
    return {
      stat, lstat: stat,
      chmod: ignored, fchmod: ignored, chown: ignored, fchown: ignored, lchown: ignored, fsync: ignored, utimes: ignored,
      link: unsupported, symlink: unsupported, readlink: unsupported,
      open: (/** @type {string} */ path, /** @type {number} */ flags) => this.#openFile(path, flags),
      close: (/** @type {number} */ descriptor) => void this.#open.delete(descriptor),
      fstat: (/** @type {number} */ descriptor) => (descriptor < 3 ? stat(nowhere) : this.#file(descriptor).entry.stat()),
      ftruncate: (/** @type {number} */ descriptor, /** @type {number} */ size) => this.#file(descriptor).entry.resize(size),
      truncate: (/** @type {string} */ path, /** @type {number} */ size) => this.#find(path).resize(size),
      mkdir: (/** @type {string} */ path) => void this.#create(path, null),
      readdir: (/** @type {string} */ path) => this.#namesIn(path),
      unlink: (/** @type {string} */ path) => {
        this.#find(path).content();
        this.#entries.delete(this.#resolve(path));
      },
      rmdir: (/** @type {string} */ path) => {
        if (this.#namesIn(path).length > 0) throw failure("ENOTEMPTY");
        this.#entries.delete(this.#resolve(path));
      },
      rename: (/** @type {string} */ from, /** @type {string} */ to) => this.#rename(from, to),
      /** @type {(descriptor: number, into: Bytes, offset: number, length: number, at: number | null) => unknown} */
      read: (descriptor, into, _offset, length, at) => {
        if (descriptor > 0) return this.read(descriptor, into, at);
        return input?.(length).then((bytes) => (into.set(bytes), bytes.length)) ?? 0;
      },
      /** @type {(descriptor: number, bytes: Bytes, offset: number, length: number, at: number | null) => number} */
      write: (descriptor, bytes, _offset, length, at) => {
        if (descriptor < 3) print(descriptor, bytes);
        else this.#write(descriptor, bytes, at);
        return length;
      },
    };
  }

  /** @param {string} path */
  #resolve(path) {
    /** @type {string[]} */
    const names = [];
    for (const name of (path.startsWith("/") ? path : `${this.#current}/${path}`).split("/")) {
      if (name === "..") names.pop();
      else if (name !== "" && name !== ".") names.push(name);
    }
    return `/${names.join("/")}`;
  }

  /** @param {string} path */
  #find(path) {
    const entry = this.#entries.get(this.#resolve(path));
    if (!entry) throw failure("ENOENT");
    return entry;
  }

  /** @param {number} descriptor */
  #file(descriptor) {
    const file = this.#open.get(descriptor);
    if (!file) throw failure("EBADF");
    return file;
  }

  /** @param {string} path */
  #namesIn(path) {
    if (this.#find(path).buffer) throw failure("ENOTDIR");
    const folder = this.#resolve(path);
    const inside = [...this.#entries.keys()].filter((other) => other !== "/" && parentOf(other) === folder);
    return inside.map((other) => other.slice(other.lastIndexOf("/") + 1));
  }

  /**
   * @param {string} path
   * @param {Bytes | null} buffer
   */
  #create(path, buffer) {
    const absolute = this.#resolve(path);
    if (this.#entries.has(absolute)) throw failure("EEXIST");
    if (this.#find(parentOf(absolute)).buffer) throw failure("ENOTDIR");
    const entry = new Entry(buffer);
    entry.written = buffer !== null;
    this.#entries.set(absolute, entry);
    return entry;
  }

  /**
   * @param {string} path
   * @param {number} flags
   */
  #openFile(path, flags) {
    const isMissing = !this.#entries.has(this.#resolve(path));
    const creates = flags & constants.O_CREAT && (isMissing || flags & constants.O_EXCL);
    const entry = creates ? this.#create(path, new Uint8Array()) : this.#find(path);
    if (flags & constants.O_DIRECTORY && entry.buffer) throw failure("ENOTDIR");
    if (flags & constants.O_TRUNC) entry.resize(0);
    const discards = this.#resolve(path) === nowhere;
    this.#open.set(this.#nextDescriptor, { entry, at: 0, appends: Boolean(flags & constants.O_APPEND), discards });
    return this.#nextDescriptor++;
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #rename(from, to) {
    const [old, renamed] = [this.#resolve(from), this.#resolve(to)];
    this.#find(old);
    this.#find(parentOf(renamed));
    for (const [path, entry] of [...this.#entries]) {
      if (!`${path}/`.startsWith(`${old}/`)) continue;
      this.#entries.delete(path);
      this.#entries.set(renamed + path.slice(old.length), entry);
    }
  }

  /**
   * @param {number} descriptor
   * @param {Bytes} into
   * @param {number | null} at null for where the last read or write ended
   */
  read(descriptor, into, at) {
    const file = this.#file(descriptor);
    const from = at ?? file.at;
    const bytes = file.entry.content().subarray(from, from + into.length);
    into.set(bytes);
    if (at === null) file.at += bytes.length;
    return bytes.length;
  }

  /**
   * @param {number} descriptor
   * @param {Bytes} bytes
   * @param {number | null} at as for a read
   */
  #write(descriptor, bytes, at) {
    const file = this.#file(descriptor);
    if (file.discards) return;
    const from = file.appends ? file.entry.size : (at ?? file.at);
    file.entry.resize(Math.max(file.entry.size, from + bytes.length));
    file.entry.content().set(bytes, from);
    if (at === null) file.at = from + bytes.length;
  }
}

/** @param {string} path absolute */
function parentOf(path) {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

/**
 * Makes a call in Node's manner, where the last argument takes an error or the result.
 * @param {Function} call
 * @param {unknown[]} args
 */
function answer(call, args) {
  const callBack = /** @type {(error: unknown, result?: unknown) => void} */ (args.pop());
  let result;
  try {
    result = call(...args);
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    callBack(error);
    return;
  }
  if (result instanceof Promise) result.then((value) => callBack(null, value));
  else callBack(null, result);
}
