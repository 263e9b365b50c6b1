package securebrowser.cli.shell;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import securebrowser.cli.action.ActionCall;
import securebrowser.cli.action.Handlers;
import securebrowser.cli.action.Results;
import securebrowser.cli.action.Tab;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.client.SignedOutRoute;
import securebrowser.cli.shell.SessionMessages.Call;
import securebrowser.cli.shell.SessionMessages.Called;
import securebrowser.cli.shell.SessionMessages.Command;
import securebrowser.cli.shell.SessionMessages.Description;
import securebrowser.cli.shell.SessionMessages.Printed;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.ProfileName;
import securebrowser.config.Config;
import securebrowser.config.UserJson;
import securebrowser.config.browser.BrowserChoice;
import securebrowser.config.browser.Profiles;
import securebrowser.config.json.Trees;
import securebrowser.console.CodedFailure;
import securebrowser.console.ErrorOutput;
import securebrowser.console.Host;
import securebrowser.console.JsonOutput;
import securebrowser.mcp.ToolCall;
import securebrowser.mcp.table.Action;
import securebrowser.mcp.table.Verb;
import securebrowser.mcp.table.Wording;

/** What one shell session does with its gate, which starts on first use and again if it ends. */
final class ShellSession {
  private static final Duration UNUSED = Duration.ofSeconds(5);

  private final String session;
  private final Closeable listener;
  private volatile @Nullable GateConnection gate;
  private volatile @Nullable CodedFailure untold;
  private volatile String profile = "";
  private volatile BrowserChoice browser = BrowserChoice.SIGNED_IN;
  private volatile Duration idle = UNUSED;

  /** {@code listener} is closed by the command {@code close}. */
  ShellSession(String session, Closeable listener) {
    this.session = session;
    this.listener = listener;
  }

  /** How long it may stay unused. */
  Duration idle() {
    return idle;
  }

  void closeGate() {
    Optional.ofNullable(gate).ifPresent(GateConnection::close);
  }

  Description describe(boolean withTabs) {
    GateConnection running = gate;
    List<Tab> tabs = List.of();
    try {
      if (running != null && withTabs) {
        tabs = List.of(running.read("tabs", Tab[].class));
      }
    } catch (Failure busyOrRefused) {
      // The session is listed without its tabs. The gate says only once that a person ended it.
      if (busyOrRefused instanceof CodedFailure coded && coded.code().equals(CodedFailure.ENDED)) {
        untold = coded;
      }
    }
    return new Description(
        profile,
        ProcessHandle.current().pid(),
        tabs,
        Optional.of(browser).filter(BrowserChoice::isSignedOut).map(BrowserChoice::toString));
  }

  Record call(Call call, CompletableFuture<Boolean> cancelled) {
    try {
      return new Called(
          gate(call.profile(), browser)
              .call(new ToolCall(call.tool(), call.arguments(), true, cancelled)));
    } catch (RuntimeException e) {
      return Printed.failure(e, false);
    }
  }

  Printed run(Command command, CompletableFuture<Boolean> cancelled) {
    List<String> notes = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    Printed printed;
    try {
      printed = new Printed(0, output(command, cancelled, notes, changes) + "\n", "");
    } catch (IOException | RuntimeException e) {
      printed = Printed.failure(e, command.json());
    }
    String noted =
        notes.stream()
            .distinct()
            .map(note -> "note: " + ErrorOutput.harmless(note) + "\n")
            .collect(joining());
    String changed =
        changes.stream()
            .filter(any -> !command.json())
            .map(text -> ErrorOutput.harmless(text) + "\n")
            .collect(joining());
    return new Printed(printed.status(), printed.out(), changed + noted + printed.err());
  }

  private String output(
      Command command,
      CompletableFuture<Boolean> cancelled,
      List<String> notes,
      List<String> changes)
      throws IOException {
    boolean quiet = new CommandWords(command.words(), "").flag("--quiet");
    ObjectNode written = Verbs.parse(command.words());
    String name = written.path("action").asText();
    BrowserChoice choice = browserFor(command);
    if (name.equals(Verbs.CLOSE)) {
      listener.close();
      closeGate();
      return command.json() ? JsonOutput.success(Map.of("closed", true)) : "Closed";
    }
    Action action = Action.named(name);
    ObjectNode arguments;
    try {
      arguments = action.check(UserJson.parse("", Trees.line(written)));
    } catch (Failure e) {
      throw new Arguments.Wrong(Failure.describe(e).replaceFirst("^: line 1: ", ""));
    }
    ActionCall step =
        new ActionCall(
            gate(command.profile(), choice),
            Wording.SHELL,
            action,
            arguments,
            Optional.of(Path.of(command.directory())),
            cancelled,
            notes,
            Optional.of(changes).filter(any -> !quiet));
    JsonNode result = Handlers.run(step);
    return Results.show(
        action,
        result,
        command.json(),
        changes.stream().reduce((earlier, later) -> earlier + "\n" + later));
  }

  /** The first command chooses the browser, and later ones need not name it. */
  private BrowserChoice browserFor(Command command) {
    BrowserChoice choice =
        BrowserWords.takeFrom(new CommandWords(command.words(), Verb.BROWSER_OPTIONS))
            .choice(Path.of(command.directory()))
            .orElse(browser);
    if (!profile.isEmpty() && !choice.equals(browser)) {
      throw alreadyHas("the browser " + browser);
    }
    return choice;
  }

  private GateConnection gate(Optional<String> asked, BrowserChoice choice) {
    CodedFailure ended = untold;
    untold = null;
    if (ended != null) {
      throw ended;
    }
    String wanted = asked.orElse(profile);
    if (!profile.isEmpty() && !wanted.equals(profile)) {
      throw alreadyHas("the profile " + profile);
    }
    GateConnection running = gate;
    if (running == null || !running.isAlive()) {
      Config config = Host.config();
      ProfileName name =
          choice.profile(
              config, Optional.of(wanted).filter(text -> !text.isEmpty()).map(ProfileName::new));
      running =
          SignedOutRoute.connect(
              config.layout(), choice, Optional.of(name), List.of(), "Shell session " + session);
      browser = choice;
      gate = running;
      profile = name.value();
      idle = Profiles.load(config, name).browser().idle();
    }
    return running;
  }

  private static CodedFailure alreadyHas(String what) {
    return new CodedFailure(
        CodedFailure.REFUSED,
        "this session has " + what + "; close it, or name another with --session");
  }
}
