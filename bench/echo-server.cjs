// The least that any server on this socket could do.
require("node:net")
  .createServer((socket) => socket.on("error", () => {}).pipe(socket))
  .listen(process.argv[2], () => console.log("listening"));
