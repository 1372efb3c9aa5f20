// Loaded into Electron before the app. It records what no page can see, and lets the real calls go ahead.
const { app, Notification, powerSaveBlocker, Tray } = require("electron");

const spy = (globalThis.spy = { notifications: [], blockers: [] });

function watch(owner, method, record) {
  const original = owner[method];
  owner[method] = function (...args) {
    const result = original.apply(this, args);
    record.call(this, args[0], result);
    return result;
  };
}

watch(Tray.prototype, "setContextMenu", (menu) => (spy.menu = menu));
watch(Tray.prototype, "setToolTip", (text) => (spy.toolTip = text));
watch(Notification.prototype, "show", function () {
  spy.notifications.push(this);
});
app.once("ready", () => watch(powerSaveBlocker, "start", (_kind, id) => spy.blockers.push(id)));
