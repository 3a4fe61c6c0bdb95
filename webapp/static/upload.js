// Sends a form[data-upload]: first its fields and a list of its files, then the files end to end, a chunk at a time.
// Each [data-kind] in the form is a place to drop files or folders. Without this script the form posts them itself.
"use strict";

const RETRY_SECONDS = [1, 2, 4, 8, 15];

class Refusal extends Error {}

function sizeText(bytes) {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 3);
  const amount = localNumber(bytes / 1024 ** power, { maximumFractionDigits: power > 1 ? 1 : 0 });
  return `${amount} ${[t("bytes"), t("KB"), t("MB"), t("GB")][power]}`;
}

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const found = [];
  // A reader gives a folder's entries a hundred at a time.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
  return found.flat();
}

async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesUnder(entry) : [{ path: file.name, file }];
  });
  return (await Promise.all(found)).flat();
}

class Dropzone {
  chosen = new Map();
  listing = Promise.resolve();

  constructor(element, onChange, onError) {
    Object.assign(this, { element, onChange });
    for (const part of element.querySelectorAll("[data-scripted]")) part.hidden = false;
    for (const input of element.querySelectorAll("input")) {
      input.hidden = true;
      input.addEventListener("change", () => {
        this.add([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
        input.value = "";
      });
    }
    element.addEventListener("click", ({ target }) => {
      if (target.dataset.pick) element.querySelector(target.dataset.pick).click();
      if ("clear" in target.dataset) {
        this.chosen.clear();
        this.add([]);
      }
    });
    element.addEventListener("dragover", () => element.classList.add("over"));
    element.addEventListener("dragleave", () => element.classList.remove("over"));
    element.addEventListener("drop", ({ dataTransfer }) => {
      element.classList.remove("over");
      if (element.closest(":disabled")) return;
      this.listing = droppedFiles(dataTransfer).then(
        (files) => this.add(files),
        () => onError(t("That folder could not be read. Try “Choose a folder”, or a ZIP of it.")),
      );
    });
  }

  add(files) {
    // Two students' essay.docx can be chosen one after the other; only the very same file is not added twice.
    for (const { path, file } of files) {
      const entry = { path, file, size: file.size, kind: this.element.dataset.kind };
      this.chosen.set([path, file.size, file.lastModified].join("\n"), entry);
    }
    const all = [...this.chosen.values()];
    const what = all.length === 1 ? all[0].path : t("{count} files", { count: localNumber(all.length) });
    const summary = all.length ? `${what} (${sizeText(all.reduce((sum, { size }) => sum + size, 0))})` : "";
    this.element.querySelector("[data-chosen]").textContent = summary;
    this.element.querySelector("[data-clear]").hidden = !all.length;
    this.onChange();
  }
}

class Uploader {
  upload = null; // kept after a failure, so that trying again carries on from the last chunk
  request = null;

  constructor(form) {
    this.form = form;
    this.part = (name) => form.querySelector(`[data-${name}]`);
    const changed = () => {
      this.discard();
      this.showError("");
    };
    const zones = [...form.querySelectorAll("[data-kind]")];
    this.zones = zones.map((zone) => new Dropzone(zone, changed, (message) => this.showError(message)));
    form.addEventListener("input", changed);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
    this.part("cancel").addEventListener("click", () => {
      this.cancelled = true;
      this.request?.abort();
    });
  }

  async run() {
    if (this.busy) return;
    const fields = new FormData(this.form);
    this.setBusy(true);
    try {
      await Promise.all(this.zones.map((zone) => zone.listing));
      const files = this.zones.flatMap((zone) => [...zone.chosen.values()]);
      this.upload ??= await this.begin(fields, files);
      await this.sendFiles(files);
      await this.persist("POST", this.upload.url);
      const { next } = this.upload;
      this.upload = null;
      this.busy = false;
      location.assign(next);
    } catch (error) {
      this.setBusy(false);
      if (this.cancelled) this.discard();
      else if (error instanceof Refusal) this.showError(error.message);
      else this.showError(t("The server did not answer; it may be busy, or out of disk space. Try again to carry on."));
    }
  }

  async begin(fields, files) {
    for (const zone of this.zones) fields.delete(zone.element.dataset.kind);
    fields.set("manifest", new Blob([JSON.stringify(files, ["path", "size", "kind"])]), "manifest.json");
    return { ...(await this.send("POST", this.form.action, fields)), received: 0 };
  }

  async sendFiles(files) {
    const { upload } = this;
    const total = files.reduce((sum, { size }) => sum + size, 0);
    while (upload.received < total) {
      const start = upload.received;
      const chunk = await readRange(files, start, start + upload.chunkSize);
      const progress = (sent) => this.showProgress(start + sent, total);
      upload.received = (await this.persist("PUT", `${upload.url}?offset=${start}`, chunk, progress)).received;
    }
  }

  async persist(...request) {
    for (const seconds of RETRY_SECONDS) {
      try {
        return await this.send(...request);
      } catch (error) {
        if (error instanceof Refusal || this.cancelled) throw error;
        this.part("status").textContent = t("The connection dropped. Trying again…");
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
      }
    }
    return this.send(...request);
  }

  // XMLHttpRequest, since fetch does not say how much of a body has gone.
  send(method, url, body, onProgress) {
    return new Promise((resolve, reject) => {
      if (this.cancelled) return reject(new Error("cancelled"));
      const request = (this.request = new XMLHttpRequest());
      request.open(method, url);
      request.responseType = "json";
      request.setRequestHeader("X-CSRFToken", this.form.elements.csrfmiddlewaretoken.value);
      request.upload.onprogress = ({ loaded }) => onProgress?.(loaded);
      request.onloadend = () => {
        const { status, response } = request;
        if (response?.error) reject(new Refusal(response.error));
        else if (status === 200 && response) resolve(response);
        else if (status === 0 || status >= 500) reject(new Error(`status ${status}`));
        else if (status === 413) reject(new Refusal(t("The web server refused the upload as too large. Tell your administrator.")));
        else reject(new Refusal(t("The upload was not accepted. You may have been signed out: reload the page.")));
      };
      request.send(body);
    });
  }

  discard() {
    if (this.upload) {
      const body = new URLSearchParams({ csrfmiddlewaretoken: this.form.elements.csrfmiddlewaretoken.value });
      fetch(`${this.upload.url}discard/`, { method: "POST", body, redirect: "manual", keepalive: true });
    }
    this.upload = null;
  }

  setBusy(busy) {
    this.busy = busy;
    this.form.querySelector("fieldset").disabled = busy;
    this.part("progress").hidden = !busy;
    if (!busy) return;
    this.cancelled = false;
    this.showError("");
    this.form.querySelector("progress").removeAttribute("value");
    this.part("status").textContent = t("Starting…");
    this.part("cancel").focus();
  }

  showProgress(sent, total) {
    this.form.querySelector("progress").value = sent / total;
    this.part("status").textContent = t("{sent} of {total} sent. Keep this tab open until it has all gone.", { sent: sizeText(sent), total: sizeText(total) });
  }

  showError(message) {
    Object.assign(this.part("error"), { textContent: message, hidden: !message });
    if (message) this.part("error").focus();
  }
}

// The bytes from start to end of all the files laid end to end. Each is read here, so that a failure can name it.
async function readRange(files, start, end) {
  const reads = [];
  let position = 0;
  for (const { path, file, size } of files) {
    if (position < end && position + size > start) {
      const slice = file.slice(Math.max(start - position, 0), end - position);
      reads.push(() =>
        slice.arrayBuffer().catch(() => {
          throw new Refusal(t("“{path}” was changed or moved after you chose it. Clear the files and choose them again.", { path }));
        }),
      );
    }
    position += size;
  }
  const parts = [];
  while (reads.length) parts.push(...(await Promise.all(reads.splice(0, 32).map((read) => read()))));
  return new Blob(parts);
}

const uploaders = [...document.querySelectorAll("form[data-upload]")].map((form) => new Uploader(form));
// A file that misses the dropzone would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
window.addEventListener("beforeunload", (event) => uploaders.some(({ busy }) => busy) && event.preventDefault());
