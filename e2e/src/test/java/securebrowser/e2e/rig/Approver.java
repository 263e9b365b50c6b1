package securebrowser.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

/** A person who has {@code approve} open. */
public final class Approver implements AutoCloseable {
  private final Wire wire;

  public Approver(Machine machine) {
    this(machine, "secure-browser approve");
  }

  private Approver(Machine machine, String command) {
    wire = new Wire(machine.asRoot("exec " + command));
    assertThat(wire.line()).contains("Waiting for requests");
  }

  public static Approver atTerminal(Machine machine) {
    return new Approver(machine, "script -qec 'secure-browser approve' /dev/null");
  }

  /** All that it prints up to the next question. */
  public String question() {
    return through("Send it?");
  }

  public String through(String words) {
    StringBuilder text = new StringBuilder();
    while (text.indexOf(words) < 0) {
      text.append(wire.line()).append('\n');
    }
    return text.toString();
  }

  public void type(String line) {
    wire.send(line);
  }

  @Override
  public void close() {
    wire.close();
  }
}
