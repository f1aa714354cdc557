// Plays the exhibit at the kiosk's own size.
const address = document.querySelector("#program").href;
const element = document.querySelector(".screen");

try {
  const { Screen } = await import(address);
  const screen = new Screen(element, new URL("..", address));
  const { X, Y } = (await screen.start()).Panel.Size;
  element.style.aspectRatio = X / Y;
  await screen.program.failed;
} catch (error) {
  console.warn(error);
  element.hidden = true;
  document.querySelector("#cannot-play").hidden = false;
}
