const RECONNECT_MS = 300;

/** Hears each message from one of the server's streams, across its restarts. */
export function listen<T>(stream: string, hear: (message: T) => void): void {
  const events = new EventSource(`/__clicker/${stream}`);
  events.onmessage = (event) => hear(JSON.parse(event.data));
  // Browsers differ in whether, and how soon, they try again by themselves.
  events.onerror = () => {
    events.close();
    setTimeout(() => listen(stream, hear), RECONNECT_MS);
  };
}
