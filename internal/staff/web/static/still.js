// Has the kiosk's own program draw what visitors would see.
const address = document.querySelector("#program").href;
let starting;

// Draws on a canvas, with the exhibit changed by a function. text is any that the change brings. The options are those of Program.still.
export async function drawStill(canvas, text, change, options) {
  starting ??= import(address).then(({ Program }) => new Program(new URL("..", address)));
  const program = await starting;
  const mostCharacters = 1000; // in an address
  const characters = [...new Set(text)].filter((c) => c > "~").slice(0, mostCharacters).sort();
  const query = "?" + new URLSearchParams({ text: characters.join("") });
  const exhibit = await program.exhibit(query);
  for (const font in exhibit.Fonts) exhibit.Fonts[font] += query;
  exhibit.BrandingFont &&= exhibit.BrandingFont + query;
  change(exhibit);

  const still = await program.still(exhibit, options);
  Object.assign(canvas, { width: still.width, height: still.height }).getContext("2d").drawImage(still, 0, 0);
  canvas.classList.add("drawn");
}
