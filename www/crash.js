// A panic ends in a wasm trap, after which no Rust can be trusted to run: so this is JavaScript.
// The count tells the next start to stay clear of whatever caused it.
{
  const KEY = "hopscope.v1.crashes";

  /** @param {unknown} error */
  const notice = (error) => {
    const dialog = document.querySelector("dialog#crash");
    if (!(error instanceof WebAssembly.RuntimeError && dialog instanceof HTMLDialogElement) || dialog.open) return;
    dialog.querySelector("button")?.addEventListener("click", () => location.reload());
    dialog.showModal();
    try {
      sessionStorage.setItem(KEY, String(Number(sessionStorage.getItem(KEY)) + 1));
    } catch {
      // With storage blocked there is no saved work to reopen, only the address.
      history.replaceState(null, "", location.pathname);
    }
  };

  addEventListener("error", (event) => notice(event.error));
  addEventListener("unhandledrejection", (event) => notice(event.reason));
}
