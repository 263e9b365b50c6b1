package securebrowser.gate.browser;

/** The browsers of one gate, which its sessions share. Any thread may call. */
public final class BrowserPool {
  /**
   * Starts and ends what is due. It never blocks.
   *
   * @param quiet whether no call is running in the gate
   */
  public void tend(boolean quiet) {}

  /** Ends every browser. */
  public void close() {}
}
