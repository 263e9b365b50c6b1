package securebrowser.gate.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.mcp.table.StepKey;
import securebrowser.pages.Selectors;

/** A session's latest actions. It is used in the session's turn. */
public final class StepHistory {
  private static final int MAX_STEPS = 1000;
  private static final int MAX_CHARS = 1 << 19;
  private static final int MIN_QUOTED = 4;

  private sealed interface Entry {}

  /** {@code secrets} are the keys whose values were known to be secret when it was done. */
  private record Done(Step step, Set<StepKey> secrets, Optional<PageText> page, int chars)
      implements Entry {}

  private record LeftOut(String what) implements Entry {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long chars;
  private boolean dropped;

  void add(Step step, boolean typesASecret, Optional<PageText> page, Masker masker) {
    Set<StepKey> secrets = new HashSet<>(step.keys(key -> isMasked(step.text(key), masker)));
    if (typesASecret) {
      secrets.addAll(step.typed());
    }
    int size = step.keys(any -> true).stream().mapToInt(key -> step.text(key).length()).sum();
    if (size > MAX_CHARS / 2) {
      leaveOut(step.action() + ", because its text is too long for a flow");
    } else {
      // The masks forget what they guessed on a page once another has loaded.
      Optional<PageText> address = page.map(url -> PageText.of(masker.text(url)));
      keep(new Done(step, secrets, address, size + address.map(PageText::length).orElse(0)));
    }
  }

  void leaveOut(String what) {
    keep(new LeftOut(what));
  }

  /** The flow, which is safe to show. */
  public ObjectNode flow(Masker masker) {
    List<String> typed = typedSecrets();
    Predicate<String> isSecret =
        text -> isMasked(text, masker) || typed.stream().anyMatch(text::contains);
    FlowWriter flow = new FlowWriter();
    if (dropped) {
      flow.leaveOut("the earliest steps, because a session keeps only its latest");
    }
    for (Entry entry : entries) {
      if (entry instanceof Done done) {
        Step step = done.step();
        flow.add(
            step,
            step.keys(key -> done.secrets().contains(key) || isSecret.test(step.text(key))),
            done.page()
                .map(masker::text)
                .filter(url -> !url.contains("[masked") && !isSecret.test(url)));
      } else if (entry instanceof LeftOut leftOut) {
        flow.leaveOut(leftOut.what());
      }
    }
    return flow.json();
  }

  /** A page can repeat what was typed, in an address or in a name that a selector then quotes. */
  private List<String> typedSecrets() {
    return entries.stream()
        .flatMap(entry -> entry instanceof Done done ? Stream.of(done) : Stream.empty())
        .flatMap(
            done ->
                done.step().typed().stream()
                    .filter(done.secrets()::contains)
                    .map(done.step()::text))
        .filter(text -> text.length() >= MIN_QUOTED)
        .flatMap(
            text -> {
              String quoted = Selectors.quote(text);
              String encoded = URLEncoder.encode(text, UTF_8);
              return Stream.of(
                  text,
                  quoted.substring(1, quoted.length() - 1),
                  encoded,
                  encoded.replace("+", "%20"));
            })
        .distinct()
        .toList();
  }

  private void keep(Entry entry) {
    entries.add(entry);
    chars += charsOf(entry);
    while (entries.size() > MAX_STEPS || chars > MAX_CHARS) {
      chars -= charsOf(entries.remove());
      dropped = true;
    }
  }

  private static int charsOf(Entry entry) {
    return entry instanceof Done done ? done.chars() : 0;
  }

  /** In quotes, the masks can tell a field's short value too. */
  private static boolean isMasked(String text, Masker masker) {
    PageText quoted = PageText.format("\"%s\"", text);
    return !quoted.is(masker.text(quoted));
  }
}
