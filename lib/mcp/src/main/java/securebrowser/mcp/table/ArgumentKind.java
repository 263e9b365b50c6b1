package securebrowser.mcp.table;

/** What a tool's argument is, which decides how it is checked. {@link Tool} names each. */
public enum ArgumentKind {
  /** Data for the page or for the tool, which its schema alone checks. */
  PLAIN,
  /** Where the browser is to go. */
  URL,
  /** A file to read from the exchange, or a list of them. */
  PATH,
  /** The agent's JavaScript. */
  SCRIPT,
  /** The name under which the gate saves the result in the exchange. */
  OUTPUT,
  /** The name of a file that the browser makes, such as a picture, and the gate then delivers. */
  PRODUCT;

  public boolean namesANewFile() {
    return this == OUTPUT || this == PRODUCT;
  }
}
