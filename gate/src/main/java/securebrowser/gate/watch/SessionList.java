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
  private final Map<RunningGate, WatchRequest.Status> statuses = new HashMap<>();
  private final Map<Map.Entry<RunningGate, Integer>, Future<Optional<Request>>> requests =
      new LinkedHashMap<>();

  private volatile List<Request> shown = List.of();

  SessionList(Layout layout) {
    this.layout = layout;
  }

  /** Asks every gate at once. For one that does not answer, what it said last stands. */
  void show(List<RunningGate> gates, ViewerState viewerState) throws IOException {
    Map<RunningGate, Future<Optional<WatchRequest.Status>>> asked = new HashMap<>();
    for (RunningGate gate : gates) {
      WatchRequest request = WatchRequest.of(WatchRequest.Ask.STATUS);
      asked.put(
          gate,
          Threads.submit(
              "status",
              () -> GateLine.askOnce(gate.socket(layout), request, WatchRequest.Status.class)));
    }
    statuses.keySet().retainAll(gates);
    Set<RunningGate> answering = new HashSet<>();
    for (Map.Entry<RunningGate, Future<Optional<WatchRequest.Status>>> each : asked.entrySet()) {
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
        gates.stream()
            .sorted(Comparator.comparing(RunningGate::since).thenComparing(RunningGate::pid))
            .map(gate -> rowOf(gate, answering.contains(gate)))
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
  private void fetch(RunningGate gate, int number) {
    WatchRequest request = WatchRequest.of(WatchRequest.Ask.SHOW, number);
    requests.computeIfAbsent(
        Map.entry(gate, number),
        any ->
            Threads.submit(
                "card",
                () ->
                    GateLine.askOnce(gate.socket(layout), request, WatchRequest.Shown.class)
                        .flatMap(WatchRequest.Shown::card)
                        .map(
                            card ->
                                new Request(
                                    gate.session(),
                                    number,
                                    Prompt.rows(gate, card),
                                    card.ofOrigin(),
                                    card.always()))));
  }

  private WatchRequest.Status statusOf(RunningGate gate) {
    return statuses.getOrDefault(
        gate,
        new WatchRequest.Status("", Optional.empty(), TakeOver.State.AGENT, false, List.of()));
  }

  private Row rowOf(RunningGate gate, boolean answers) {
    WatchRequest.Status status = statusOf(gate);
    String name =
        Stream.of(
                Optional.of(status.client().isEmpty() ? "An MCP client" : status.client()),
                gate.task(),
                status.site().map(JsonNode::asText))
            .flatMap(Optional::stream)
            .collect(joining(" · "));
    String detail =
        "Session %s of %s, profile %s".formatted(gate.session(), gate.caller(), gate.profile());
    return new Row(
        gate.session(),
        name,
        detail,
        status.control(),
        status.browser(),
        answers,
        status.held().size());
  }
}
