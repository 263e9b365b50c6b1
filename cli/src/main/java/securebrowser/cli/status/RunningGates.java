package securebrowser.cli.status;

import java.util.ArrayList;
import java.util.List;
import securebrowser.config.ProfileRow;

/** The running gates and their sessions, in words. */
final class RunningGates {
  private RunningGates() {}

  /** One line for each gate, followed by one for each of its sessions. */
  static List<String> describe(ProfileRow[] profiles) {
    List<String> lines = new ArrayList<>();
    for (ProfileRow profile : profiles) {
      for (ProfileRow.GateRow gate : profile.gates()) {
        int count = gate.sessions().size();
        lines.add(
            "gate %d of %s, profile %s, version %s, with %s"
                .formatted(
                    gate.pid(),
                    gate.caller(),
                    profile.name(),
                    gate.version(),
                    count == 0 ? "no session" : count == 1 ? "1 session" : count + " sessions"));
        gate.sessions().stream().map(RunningGates::describe).forEach(lines::add);
      }
    }
    return lines.isEmpty() ? List.of("no gate; the first session starts one") : lines;
  }

  private static String describe(ProfileRow.SessionRow session) {
    String task = session.task().map(name -> ", task " + name).orElse("");
    return "  session " + session.session() + task + ", since " + session.since();
  }
}
