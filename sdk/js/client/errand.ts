/** Work that can be called off. An `AbortController` would add much to the cost of a call. */
export class Errand {
  isOver = false;
  /** Stops whatever the errand is now waiting for. */
  interrupt: (() => void) | undefined;

  end(): void {
    this.isOver = true;
    this.interrupt?.();
  }

  sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.interrupt = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
