// Writes the page's files into the folder that is given. shared/viewer embeds them.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const folder = process.argv[2];

const { metafile } = await build({
  entryPoints: { viewer: "src/main.ts" },
  outdir: folder,
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".woff2": "dataurl" },
  legalComments: "none",
  metafile: true,
});
for (const file of ["index.html", "icon.svg"]) copyFileSync(`src/${file}`, `${folder}/${file}`);

function licenceOf(root) {
  const { name, version } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));
  const file = readdirSync(root).find((entry) => /^licen[cs]e/i.test(entry));
  return `==== ${name} ${version}\n\n${readFileSync(`${root}/${file}`, "utf8")}`;
}

const roots = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
writeFileSync(`${folder}/licences.txt`, [...new Set(roots)].sort().map(licenceOf).join("\n\n"));
