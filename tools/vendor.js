// Copies Preact from node_modules into the page, so that installing needs no Node: npm run vendor

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

const FROM = "node_modules/preact";
const TO = "qwixx_tools/web/static/vendor";
const MODULES = { "preact.js": "dist/preact.module.js", "hooks.js": "hooks/dist/hooks.module.js" };

const { version } = JSON.parse(readFileSync(`${FROM}/package.json`, "utf8"));
for (const [name, source] of Object.entries(MODULES)) {
  const code = readFileSync(`${FROM}/${source}`, "utf8")
    // Safari 15 has no import maps.
    .replace('from"preact"', 'from"./preact.js"')
    .replace(/\/\/# sourceMappingURL=.*\n?/, "");
  writeFileSync(`${TO}/${name}`, `// Preact ${version}, MIT license: see LICENSE.\n${code}`);
}
copyFileSync(`${FROM}/LICENSE`, `${TO}/LICENSE`);
