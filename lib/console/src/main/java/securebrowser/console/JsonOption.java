package securebrowser.console;

import picocli.CommandLine.Option;

/** The {@code --json} option of the commands that print data. */
public final class JsonOption {
  @Option(names = "--json", description = "Print JSON.")
  private boolean given;

  public boolean isGiven() {
    return given;
  }
}
