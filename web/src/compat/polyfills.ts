// What the pages use that came after iOS 15.0 or Firefox 102. scripts/check-browsers.js allows the same list.
import "core-js/modules/es.array.at.js";
import "core-js/modules/es.array.find-last.js";
import "core-js/modules/es.array.find-last-index.js";
import "core-js/modules/es.object.has-own.js";
import "core-js/modules/es.string.at-alternative.js";
import dialogs from "dialog-polyfill";

if (!("showModal" in document.createElement("dialog"))) {
  Object.assign(HTMLElement.prototype, {
    showModal(this: HTMLDialogElement) {
      // This gives the element a showModal of its own.
      dialogs.forceRegisterDialog(this);
      // Its close throws if the dialog is closed already, unlike a browser's.
      const { close } = this;
      this.close = () => this.open && close();
      this.classList.add("imitated");
      this.showModal();
    },
  });
}
