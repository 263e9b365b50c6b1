package securebrowser.cli.status;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import securebrowser.config.Layout;
import securebrowser.console.Host;
import securebrowser.console.Programs;

/**
 * What sudo lets a user do, in sudo's own order: the last rule that matches wins.
 *
 * @param rules empty if sudo does not list them without a password
 */
record SudoRules(String user, List<String> rules) {
  private static final String DIRECTORY = "/etc/sudoers.d";
  private static final Pattern FREE_ROOT = Pattern.compile("\\((ALL|root)\\b[^)]*\\).*NOPASSWD:");

  /**
   * Lists the rules and runs nothing, so that no failed attempt is reported to an administrator.
   */
  static SudoRules of(String user) {
    Optional<String> listing =
        Host.isRoot()
            ? Programs.output("sudo", "-n", "-l", "-U", user)
            : Programs.output("sudo", "-n", "-l");
    return new SudoRules(
        user,
        listing
            .orElse("")
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("("))
            .toList());
  }

  boolean giveRootWithoutPassword() {
    return rules.stream().anyMatch(rule -> FREE_ROOT.matcher(rule).find());
  }

  /** Why a caller who was admitted cannot use our rule, if the cause lies in sudo's rules. */
  Optional<String> obstacle(Layout layout) {
    if (rules.isEmpty() || !Host.groupsOf(user).contains(layout.group()) || ourRuleWorks(layout)) {
      return Optional.empty();
    }
    String file = "zzz-secure-browser-" + layout.agentUser();
    String launcher = layout.launcher("login").toString();
    List<String> fromOurs = rules.stream().dropWhile(rule -> !rule.contains(launcher)).toList();
    if (fromOurs.isEmpty()) {
      return Optional.of(
          "sudo does not have our rule; check that /etc/sudoers includes %s, then run: sudo secure-browser grant %s"
              .formatted(DIRECTORY, user));
    }
    Pattern sameTarget = Pattern.compile("^\\([^):]*\\b(ALL|" + layout.agentUser() + ")\\b");
    List<String> later =
        fromOurs.stream().skip(1).filter(rule -> sameTarget.matcher(rule).find()).toList();
    if (later.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "a later sudo rule for %s overrides ours: \"%s\"; look for it in %s and at the end of /etc/sudoers, and move it to a file that sorts before %s"
            .formatted(user, String.join("\", \"", later), filesAfter(file), file));
  }

  /** With -k, since a password that was typed a moment ago would hide the fault. */
  private boolean ourRuleWorks(Layout layout) {
    String[] probe = {
      "sudo", "-n", "-k", "-u", layout.agentUser(), layout.launcher("login").toString(), "--status"
    };
    return (Host.isRoot() ? Programs.outputAs(user, probe) : Programs.output(probe)).isPresent();
  }

  /** Some systems let only root list the directory. */
  private static String filesAfter(String ours) {
    List<String> files =
        Stream.ofNullable(new File(DIRECTORY).list())
            .flatMap(Stream::of)
            .filter(name -> name.compareTo(ours) > 0 && !name.contains(".") && !name.endsWith("~"))
            .sorted()
            .map(name -> DIRECTORY + "/" + name)
            .toList();
    return files.isEmpty() ? DIRECTORY : String.join(", ", files);
  }
}
