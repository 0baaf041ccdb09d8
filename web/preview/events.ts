const RECONNECT_MS = 300;

/**
 * Hears each message from one of the server's streams, across its restarts, and nothing when the
 * server is lost. A browser allows one host only six HTTP connections, and far more WebSockets.
 */
export function listen<T>(stream: string, hear: (message?: T) => void): void {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/__clicker/${stream}`);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = async () => {
    hear();
    // Browsers wait ever longer between sockets that fail, so a plain request goes first.
    const isUp = (): Promise<unknown> =>
      fetch("/__clicker/preview.css", { method: "HEAD" }).catch(() => false);
    do await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    while (!(await isUp()));
    listen(stream, hear);
  };
}
