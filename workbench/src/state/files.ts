// Files in and out.
import { Unzip, UnzipInflate, strToU8, zipSync } from "fflate";
import { SCENARIO, type Creatures, type Files, type Texts } from "../simulator/answers";
import { Simulator } from "../simulator/simulator";
import { BITE } from "./link";
import { sheet } from "./places";
import { beginWith, edit, view, viewed } from "./reading";
import { changeFile, setup } from "./shelf";

const MOST_BYTES = 32 << 20;
const MOST_FILES = 200;
const TOO_MUCH = `At most ${MOST_FILES} files, of ${MOST_BYTES >> 20} MiB in all, can be opened at once.`;
const TYPES: Texts = { html: "text/html", csv: "text/csv", zip: "application/zip" };

export function save(name: string, data: string | Uint8Array) {
  const href = URL.createObjectURL(new Blob([data as BlobPart], { type: TYPES[name.split(".").pop() ?? ""] ?? "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The set-up, with any results in the folder where the command line would put them. */
export function saveAll(name: string, files: Texts, results: Texts = {}) {
  const all = [...Object.entries(files), ...Object.entries(results).map(([file, text]) => [`results/${file}`, text])];
  save(name, zipSync(Object.fromEntries(all.map(([file, text]) => [file, strToU8(text)]))));
}

type Named = [name: string, bytes: Uint8Array];

async function unzipped(bytes: Uint8Array) {
  const parts = new Map<string, BlobPart[]>();
  let size = 0;
  const unzip = new Unzip((file) => {
    if (/\/$|(^|\/)(\.|__MACOSX)/.test(file.name)) return;
    const own: BlobPart[] = [];
    parts.set(file.name, own);
    file.ondata = (error, data) => {
      if (error) throw new Error("The archive is damaged.");
      size += data.length;
      own.push(data.slice());
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += BITE) {
    unzip.push(bytes.subarray(at, at + BITE), at + BITE >= bytes.length);
    if (size > MOST_BYTES || parts.size > MOST_FILES) throw new Error(TOO_MUCH);
  }
  return Promise.all([...parts].map(async ([name, own]): Promise<Named> => [name, new Uint8Array(await new Blob(own).arrayBuffer())]));
}

async function contents(files: File[]) {
  if (files.length > MOST_FILES || files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error(TOO_MUCH);
  const named = await Promise.all(files.map(async (file): Promise<Named> => [file.name, new Uint8Array(await file.arrayBuffer())]));
  return named.length === 1 && /\.zip$/i.test(named[0][0]) ? unzipped(named[0][1]) : named;
}

async function filesAt(entry: FileSystemEntry, found: File[]) {
  if (found.length > MOST_FILES) throw new Error(TOO_MUCH);
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    found.push(new File([await new Promise<File>((take, fail) => (entry as FileSystemFileEntry).file(take, fail))], entry.fullPath.slice(1)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const some = () => new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
  for (let entries = await some(); entries.length > 0; entries = await some()) for (const inner of entries) await filesAt(inner, found);
}

/** Stored results are a folder, which can be dropped whole. */
export async function openDropped({ files, items }: DataTransfer) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return openFiles([...files]);
  const found: File[] = [];
  try {
    for (const entry of entries) await filesAt(entry, found);
  } catch (error) {
    // Chromium reads no folder for a page that was opened from disk.
    throw error instanceof DOMException ? new Error("This browser will not read the folder here. Open all the files in it instead, or a zip of it.") : error;
  }
  return openFiles(found);
}

const within = (named: Named[], folder: string) => named.flatMap(([name, bytes]): Named[] => (name.startsWith(folder) ? [[name.slice(folder.length), bytes]] : []));
const folderOf = (name: string) => name.slice(0, name.lastIndexOf("/") + 1);

/** A large file takes a while, so it has a worker of its own, which takes its memory with it when it goes. */
async function opened(named: Named[]) {
  const reader = new Simulator();
  const files: Files = Object.fromEntries(named.map(([name, bytes]) => [`opened/${name}`, bytes]));
  return reader.ask("open", { names: named.map(([name]) => name) }, { files }).finally(() => reader.end());
}

/** Whatever they are: a set-up, creatures, or stored results. */
export async function openFiles(files: File[]) {
  const all = await contents(files);
  if (all.length === 0) throw new Error("There are no files in it.");
  const [[nearest]] = all.toSorted(([a], [b]) => folderOf(a).length - folderOf(b).length);
  const named = within(all, folderOf(nearest));
  const results = folderOf(named.find(([name]) => name.endsWith("/run.json"))?.[0] ?? "");
  const found = await opened(within(named, results));
  // Files that were saved beside the results have the comments that run.json lacks.
  if (results !== "") found.setup = (await opened(named.filter(([name]) => !name.startsWith(results)))).setup ?? found.setup;

  if (found.report !== undefined) sheet.value = { is: "stored", report: found.report, setup: found.setup };
  else if (found.creatures) sheet.value = { is: "creatures", creatures: found.creatures };
  else if (found.setup) openSetup(found.setup);
}

export function openSetup(files: Texts) {
  beginWith(files, false);
  sheet.value = undefined;
}

export async function include({ toml, understood }: Creatures) {
  const stem = understood.length === 1 ? understood[0].name.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 40) : "creatures";
  let name = `my-${stem}.toml`;
  for (let copy = 2; Object.hasOwn(setup.value?.files ?? {}, name); copy++) name = `my-${stem}-${copy}.toml`;
  // It is one step to undo, as is a run of typing in `include`.
  changeFile(name, toml, JSON.stringify(["include"]));
  await viewed;
  await edit(SCENARIO, ["include"], { value: [...[view.value?.scenario?.include ?? []].flat(), name] }, true);
}
