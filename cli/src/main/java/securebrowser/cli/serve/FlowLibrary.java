package securebrowser.cli.serve;

import java.io.ByteArrayInputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import securebrowser.cli.action.NamedFlow;
import securebrowser.cli.client.ExchangeAccess;
import securebrowser.common.Arguments;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.config.Layout;
import securebrowser.config.UserJson;
import securebrowser.config.json.Trees;

/**
 * The flows that a client can run by name: root's, and then the project's. With no project, a flow
 * that the client saves lasts for its session. Files are read at each use, so an edit counts at
 * once.
 */
final class FlowLibrary {
  // The gate's names are reserved, so that no flow can stand in for one of its tools.
  private static final String NAME = "(?!browser_|secure_)[A-Za-z0-9][\\w.-]{0,63}";
  // Many clients refuse a whole list of tools for one dot in a name.
  private static final String OWN_NAME = "(?!.*\\.)" + NAME;
  private static final int MAX_OWN = 100;
  // A client gives its model every tool's text, and a project may be a stranger's.
  private static final int MAX_OWN_CHARS = 64_000;

  private final Layout layout;
  private final Optional<Project> project;
  private final ExchangeAccess exchange;
  private final Map<String, byte[]> ofSession = new ConcurrentHashMap<>();

  FlowLibrary(Layout layout, Optional<Project> project, ExchangeAccess exchange) {
    this.layout = layout;
    this.project = project;
    this.exchange = exchange;
  }

  /** Those that can be offered. Standard error says what is wrong with each of the others. */
  Map<String, NamedFlow> all() {
    TreeSet<String> names = new TreeSet<>(rootsNames());
    List<String> own = project.map(Project::flowNames).orElse(List.copyOf(ofSession.keySet()));
    if (own.size() > MAX_OWN) {
      warn("only the first " + MAX_OWN + " of the project's flows are listed; remove some");
    }
    for (String name : own.subList(0, Math.min(MAX_OWN, own.size()))) {
      obstacle(name).ifPresentOrElse(why -> warn("the project's " + why), () -> names.add(name));
    }
    Map<String, NamedFlow> flows = new LinkedHashMap<>();
    for (String name : names) {
      try {
        named(name).ifPresent(flow -> flows.put(name, flow));
      } catch (Failure e) {
        warn(Failure.describe(e));
      }
    }
    dropExcess(flows);
    return flows;
  }

  private void dropExcess(Map<String, NamedFlow> flows) {
    List<String> roots = rootsNames();
    int chars = 0;
    for (String name : flows.keySet().stream().filter(it -> !roots.contains(it)).toList()) {
      NamedFlow flow = Objects.requireNonNull(flows.get(name));
      chars += flow.description().length() + Trees.text(flow.schema()).length();
      if (chars > MAX_OWN_CHARS) {
        flows.remove(name);
        warn(
            "the flow %s is not listed, because the project's flows may take %d characters in all; shorten or remove some"
                .formatted(name, MAX_OWN_CHARS));
      }
    }
  }

  /** Throws if its file is broken. One of root's then still keeps its name. */
  Optional<NamedFlow> named(String name) {
    return name.matches(NAME)
        ? NamedFlow.installed(layout, name).or(() -> own(name))
        : Optional.empty();
  }

  /** Returns where the flow now is. It never replaces one. */
  String save(String name, byte[] content) {
    obstacle(name)
        .ifPresent(
            why -> {
              throw new Arguments.Wrong("the " + why);
            });
    if (project.isPresent()) {
      return project.get().saveFlow(name, content).toString();
    }
    if (ofSession.size() >= MAX_OWN || ofSession.putIfAbsent(name, content) != null) {
      throw new Arguments.Wrong(
          "this session has a flow of that name, or has " + MAX_OWN + "; choose another name");
    }
    return exchange.stage(name + ".json", content.length, new ByteArrayInputStream(content));
  }

  private Optional<NamedFlow> own(String name) {
    return Optional.of(name)
        .filter(any -> name.matches(OWN_NAME))
        .flatMap(any -> project.flatMap(it -> it.readFlow(name)))
        .or(() -> Optional.ofNullable(ofSession.get(name)))
        .map(content -> UserJson.parse(NamedFlow.inProject(name).toString(), content))
        .map(file -> new NamedFlow(file).requireFitForATool());
  }

  private Optional<String> obstacle(String name) {
    String flow = "flow " + Text.quote(name);
    if (!name.matches(OWN_NAME)) {
      return Optional.of(
          flow
              + " needs another name: up to 64 letters, digits, - and _, which does not begin with browser_ or secure_");
    }
    return Optional.of(flow + " has the name of one of root's flows; choose another")
        .filter(any -> rootsNames().contains(name));
  }

  private List<String> rootsNames() {
    return List.copyOf(TrustedFiles.jsonNamesIn(NamedFlow.directory(layout)));
  }

  private static void warn(String problem) {
    System.err.println("secure-browser: " + problem);
  }
}
