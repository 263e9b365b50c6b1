package securebrowser.gate.mask;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import securebrowser.common.BrowserState;
import securebrowser.common.StateItem;

/**
 * Everything secret that one gate has seen. Old values stay, since a log or a page can still show
 * them.
 *
 * <p>Each owner has a {@link BoundedValues} for each source of values, so a flood can fill only its
 * own. An owner is a site, or a host of which a login holds state. Pages cannot add one, which
 * bounds the memory.
 */
public final class KnownSecrets {
  /** The owner of what the pages of no site show. */
  public static final String ELSEWHERE = "other pages";

  private static final int MIN_LINE = 16;
  private static final int MAX_SHOWN_LENGTH = 8192;
  private static final int MAX_CHARS_OF_SAVED_ITEM = 1 << 20;

  /** Script cannot write an HttpOnly cookie, so those are kept apart from what it can flood. */
  private enum Source {
    SAVED_HTTP_ONLY,
    SAVED,
    HTTP_ONLY,
    COOKIE,
    STORAGE,
    AUTHORIZATION,
    FILLED,
    FIELD,
    ACCOUNT_PASSWORD;

    boolean isSession() {
      return this != FIELD && this != ACCOUNT_PASSWORD;
    }
  }

  private record Pool(String owner, Source source) {}

  /** For the driver: a text that is near none of these words need not be listed. */
  public static final String HINTS = Naming.HINTS;

  private final Map<Pool, BoundedValues> budgets = new HashMap<>();
  private final Set<String> incomplete = new HashSet<>();
  private final List<String> warnings = new ArrayList<>();
  private Map<String, Pool> pinned = Map.of();
  private Set<String> savedNames = Set.of();
  private Map<String, Span.Kind> fields = Map.of();
  private Set<String> passwordsOnPage = Set.of();
  private BoundedValues guesses = new BoundedValues();
  private Set<String> ordinary = Set.of();
  private String page = "";
  private boolean enrols;
  private boolean blind;
  private @Nullable ValueMatcher sessionNeedles;
  private @Nullable ValueMatcher shownNeedles;

  /** Takes the current values of what the sign-ins saved. Those that they replace are kept too. */
  public void pin(BrowserState saved, Function<StateItem, String> ownerOf) {
    Map<String, Pool> before = pinned;
    pinned = new HashMap<>();
    savedNames = saved.items().stream().map(StateItem::name).collect(toSet());
    for (StateItem item : saved.items()) {
      Pool pool = new Pool(ownerOf.apply(item), sourceOfCookie(true, item.isHttpOnly()));
      AtomicLong chars = new AtomicLong();
      SessionValues.collect(
          item.name(),
          item.value(),
          item.isHttpOnly(),
          value -> {
            if (chars.addAndGet(value.length()) <= MAX_CHARS_OF_SAVED_ITEM) {
              pinned.put(value, pool);
              budgetOf(pool).reserve(value, Span.Kind.SESSION);
            } else {
              missed(pool.owner());
            }
          });
    }
    before.forEach(
        (value, pool) -> {
          if (!pinned.containsKey(value)) {
            add(pool, value, Span.Kind.SESSION);
          }
        });
    sessionNeedles = before.keySet().equals(pinned.keySet()) ? sessionNeedles : null;
  }

  /** Takes a cookie or stored item that no sign-in saved. */
  public void learn(String owner, StateItem item) {
    Source source =
        item.kind() == StateItem.Kind.COOKIE
            ? sourceOfCookie(false, item.isHttpOnly())
            : Source.STORAGE;
    learn(new Pool(owner, source), item.name(), item.value(), item.isHttpOnly());
  }

  public void learnAuthorization(String owner, PageText header) {
    String token = header.raw().substring(header.raw().indexOf(' ') + 1);
    learn(new Pool(owner, Source.AUTHORIZATION), "authorization", TextNode.valueOf(token), true);
  }

  public void learnSetCookie(String owner, PageText header) {
    String[] pair = header.raw().split(";", 2)[0].split("=", 2);
    String name = pair[0].strip();
    boolean httpOnly = header.raw().toLowerCase(Locale.ROOT).contains("httponly");
    learn(
        new Pool(owner, sourceOfCookie(savedNames.contains(name), httpOnly)),
        name,
        TextNode.valueOf(pair[pair.length - 1].strip()),
        httpOnly);
  }

  /** Takes a secret that is about to be typed for the agent. It is kept as a session value is. */
  public void learnFilled(String owner, PageText secret) {
    Stream.concat(
            Stream.of(secret.raw()),
            secret
                .raw()
                .lines()
                .map(String::strip)
                .filter(line -> line.length() >= MIN_LINE && !line.startsWith("-----")))
        .forEach(value -> add(new Pool(owner, Source.FILLED), value, Span.Kind.KEY));
  }

  /** Takes the current page's frames; an empty one could not be asked, so no field is trusted. */
  public void inspect(String owner, PageText url, List<Optional<Frame>> frames) {
    blind = frames.stream().anyMatch(Optional::isEmpty);
    frames.stream()
        .findFirst()
        .flatMap(main -> main)
        .ifPresent(main -> turnTo(main.document() + " " + url.raw()));
    fields = new HashMap<>();
    passwordsOnPage = new HashSet<>();
    ordinary = new HashSet<>();
    enrols = false;
    for (Frame frame : frames.stream().flatMap(Optional::stream).toList()) {
      Findings found = Findings.in(frame.fields());
      // What the page's own address is made of names that page.
      found
          .guessed()
          .keySet()
          .removeIf(
              value ->
                  value.length() >= ValueMatcher.WINDOW
                      && url.path().filter(path -> path.raw().contains(value)).isPresent());
      fields.putAll(found.guessed());
      fields.putAll(found.certain());
      found
          .certain()
          .forEach(
              (value, kind) -> {
                if (isNeedle(value)) {
                  add(new Pool(owner, Source.FIELD), value, kind);
                }
              });
      found
          .guessed()
          .forEach(
              (value, kind) ->
                  shownNeedles = isNeedle(value) && guesses.add(value, kind) ? null : shownNeedles);
      ordinary.addAll(found.ordinary());
      enrols |= frame.beside().map(PageText::raw).filter(TextSecrets::enrols).isPresent();
      passwordsOnPage.addAll(Fields.accountPasswordsIn(frame.fields()));
    }
    if (guesses.isSpent()) {
      missed(owner);
    }
    passwordsOnPage.stream()
        .filter(value -> value.length() <= MAX_SHOWN_LENGTH)
        .forEach(value -> add(new Pool(owner, Source.ACCOUNT_PASSWORD), value, Span.Kind.PASSWORD));
  }

  /** Whether a text holds what a field for the account's password holds, or ever held. */
  public boolean holdsAccountPassword(PageText text) {
    Map<String, Span.Kind> passwords = valuesFrom(source -> source == Source.ACCOUNT_PASSWORD);
    passwordsOnPage.forEach(value -> passwords.put(value, Span.Kind.PASSWORD));
    return passwords.containsKey(text.raw().strip())
        || Masker.holds(new ValueMatcher(passwords), text.raw());
  }

  /** Notes that a value of this owner could not be kept. */
  public void missed(String owner) {
    if (incomplete.add(owner)) {
      warnings.add(
          "More secret-looking values came from %s than the masks can keep. The earliest stay masked, but from now on a later one may show. A new session starts with empty masks."
              .formatted(owner));
    }
  }

  /** What the client has not yet been told of the masks' limits. */
  public List<String> takeWarnings() {
    List<String> taken = List.copyOf(warnings);
    warnings.clear();
    return taken;
  }

  public Masker masker() {
    if (sessionNeedles == null) {
      Map<String, Span.Kind> values = valuesFrom(Source::isSession);
      pinned.keySet().forEach(value -> values.put(value, Span.Kind.SESSION));
      sessionNeedles = new ValueMatcher(values);
    }
    if (shownNeedles == null) {
      Map<String, Span.Kind> values = guesses.values();
      values.putAll(valuesFrom(source -> source == Source.FIELD));
      shownNeedles = new ValueMatcher(values);
    }
    return new Masker(
        sessionNeedles,
        List.of(sessionNeedles, shownNeedles),
        new Masker.Page(fields, ordinary, enrols, blind));
  }

  /** A masker that also hides every text in a state, credential or not by its look. */
  public Masker alsoHiding(BrowserState state) {
    BoundedValues texts = new BoundedValues();
    for (StateItem item : state.items()) {
      SessionValues.everyText(item.value(), text -> texts.add(text, Span.Kind.SESSION));
    }
    if (texts.isSpent()) {
      missed("the browser's storage");
    }
    return masker().with(new ValueMatcher(texts.values()));
  }

  /** A guess does not follow its value to another page. */
  private void turnTo(String next) {
    if (!page.equals(next)) {
      shownNeedles = guesses.values().isEmpty() ? shownNeedles : null;
      guesses = new BoundedValues();
      page = next;
    }
  }

  private static boolean isNeedle(String value) {
    return value.length() >= ValueMatcher.WINDOW && value.length() <= MAX_SHOWN_LENGTH;
  }

  private void learn(Pool pool, String name, JsonNode value, boolean httpOnly) {
    SessionValues.collect(name, value, httpOnly, secret -> add(pool, secret, Span.Kind.SESSION));
  }

  private void add(Pool pool, String value, Span.Kind kind) {
    BoundedValues budget = budgetOf(pool);
    if (budget.add(value, kind)) {
      sessionNeedles = pool.source().isSession() ? null : sessionNeedles;
      shownNeedles = pool.source().isSession() ? shownNeedles : null;
    }
    if (budget.isSpent()) {
      missed(pool.owner());
    }
  }

  private BoundedValues budgetOf(Pool pool) {
    return budgets.computeIfAbsent(pool, any -> new BoundedValues());
  }

  private Map<String, Span.Kind> valuesFrom(Predicate<Source> wanted) {
    Map<String, Span.Kind> values = new HashMap<>();
    budgets.forEach(
        (pool, budget) -> values.putAll(wanted.test(pool.source()) ? budget.values() : Map.of()));
    return values;
  }

  private static Source sourceOfCookie(boolean saved, boolean httpOnly) {
    if (saved) {
      return httpOnly ? Source.SAVED_HTTP_ONLY : Source.SAVED;
    }
    return httpOnly ? Source.HTTP_ONLY : Source.COOKIE;
  }
}
