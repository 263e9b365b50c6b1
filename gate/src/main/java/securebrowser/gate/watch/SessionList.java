package securebrowser.gate.watch;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import securebrowser.common.Futures;
import securebrowser.common.Threads;
import securebrowser.config.Layout;
import securebrowser.config.Permit;
import securebrowser.viewer.ViewerState;

/** The running sessions as the viewer lists them, with the requests that they hold. */
final class SessionList {
  /** A session. Its {@code name} holds what the agent chose, and its {@code detail} does not. */
  private record Row(
      String id,
      String name,
      String detail,
      TakeOver.State control,
      boolean browser,
      boolean answers,
      int held) {}

  private record Request(
      String session,
      int number,
      List<Prompt.Row> rows,
      boolean ofOrigin,
      Optional<Permit> always) {}

  private final Layout layout;
  private final Map<RunningSession, WatchRequest.Status> statuses = new HashMap<>();
  private final Map<Map.Entry<RunningSession, Integer>, Future<Optional<Request>>> requests =
      new LinkedHashMap<>();

  private volatile List<Request> shown = List.of();

  SessionList(Layout layout) {
    this.layout = layout;
  }

  /** Asks every gate at once. For one that does not answer, what it said last stands. */
  void show(List<RunningSession> sessions, ViewerState viewerState) throws IOException {
    Map<RunningSession, Future<Optional<WatchRequest.Status>>> asked = new HashMap<>();
    for (RunningSession running : sessions) {
      WatchRequest request = WatchRequest.of(WatchRequest.Ask.STATUS);
      asked.put(
          running,
          Threads.submit(
              "status",
              () -> GateLine.askOnce(running.socket(layout), request, WatchRequest.Status.class)));
    }
    statuses.keySet().retainAll(sessions);
    Set<RunningSession> answering = new HashSet<>();
    for (Map.Entry<RunningSession, Future<Optional<WatchRequest.Status>>> each : asked.entrySet()) {
      Optional<WatchRequest.Status> status = Futures.resultOf(each.getValue());
      if (status.isPresent()) {
        answering.add(each.getKey());
        statuses.put(each.getKey(), status.get());
        status.get().held().forEach(number -> fetch(each.getKey(), number));
      }
    }
    requests.keySet().removeIf(key -> !statusOf(key.getKey()).held().contains(key.getValue()));
    viewerState.show(
        "sessions",
        sessions.stream()
            .sorted(Comparator.comparing(RunningSession::since).thenComparing(RunningSession::pid))
            .map(running -> rowOf(running, answering.contains(running)))
            .toList());
    shown = fetched();
    viewerState.show("held", shown);
  }

  /** What the card of that request says that an "always" adds. Any thread may ask. */
  Optional<Permit> permitShown(String session, int number) {
    return shown.stream()
        .filter(it -> it.session().equals(session) && it.number() == number)
        .findFirst()
        .flatMap(Request::always);
  }

  private List<Request> fetched() throws IOException {
    List<Request> ready = new ArrayList<>();
    for (Iterator<Future<Optional<Request>>> cards = requests.values().iterator();
        cards.hasNext(); ) {
      Future<Optional<Request>> card = cards.next();
      if (card.isDone()) {
        Futures.resultOf(card).ifPresentOrElse(ready::add, cards::remove);
      }
    }
    return ready;
  }

  /** In the background: a huge request must not hold up the list, which keeps take-overs going. */
  private void fetch(RunningSession running, int number) {
    WatchRequest request = WatchRequest.of(WatchRequest.Ask.SHOW, number);
    requests.computeIfAbsent(
        Map.entry(running, number),
        any ->
            Threads.submit(
                "card",
                () ->
                    GateLine.askOnce(running.socket(layout), request, WatchRequest.Shown.class)
                        .flatMap(WatchRequest.Shown::card)
                        .map(
                            card ->
                                new Request(
                                    running.session(),
                                    number,
                                    Prompt.rows(running, card),
                                    card.ofOrigin(),
                                    card.always()))));
  }

  private WatchRequest.Status statusOf(RunningSession running) {
    return statuses.getOrDefault(
        running,
        new WatchRequest.Status("", Optional.empty(), TakeOver.State.AGENT, false, List.of()));
  }

  private Row rowOf(RunningSession running, boolean answers) {
    WatchRequest.Status status = statusOf(running);
    String name =
        Stream.of(
                Optional.of(status.client().isEmpty() ? "An MCP client" : status.client()),
                running.task(),
                status.site().map(JsonNode::asText))
            .flatMap(Optional::stream)
            .collect(joining(" · "));
    String detail =
        "Session %s of %s, profile %s"
            .formatted(running.session(), running.caller(), running.profile());
    return new Row(
        running.session(),
        name,
        detail,
        status.control(),
        status.browser(),
        answers,
        status.held().size());
  }
}
