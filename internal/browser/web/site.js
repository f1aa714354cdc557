// Plays a site's exhibit, or leaves its page showing the pictures. This is no module, so that it runs before they are drawn or fetched.
(() => {
  const { classList } = document.documentElement;
  const beside = document.currentScript.src;
  classList.add("playing");

  async function play() {
    const { Screen } = await import(new URL("screen.js", beside));
    const screen = new Screen(document.querySelector(".screen"), ".");
    const exhibit = await screen.start();
    const form = document.querySelector("#demo");
    if (form) (await import(new URL("demo.js", beside))).offerDemo(form, screen, exhibit);
    await screen.program.failed;
  }

  addEventListener("DOMContentLoaded", () => play().catch((error) => {
    console.warn(error);
    classList.remove("playing");
  }));
})();
