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

  private final Map<Pool, BoundedValues> pools = new HashMap<>();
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
  private boolean unchecked;
  private @Nullable ValueMatcher sessionMatcher;
  private @Nullable ValueMatcher shownMatcher;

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
              valuesOf(pool).reserve(value, Span.Kind.SESSION);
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
    sessionMatcher = before.keySet().equals(pinned.keySet()) ? sessionMatcher : null;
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
    Pool pool = new Pool(owner, Source.FILLED);
    add(pool, secret.raw(), Span.Kind.KEY);
    for (String line : secret.raw().lines().map(String::strip).toList()) {
      if (line.length() >= MIN_LINE && !line.startsWith("-----")) {
        add(pool, line, Span.Kind.KEY);
      }
    }
  }

  /** Takes the page's frames. If one did not answer and so is empty, all fields are masked. */
  public void inspect(String owner, PageText url, List<Optional<Frame>> frames) {
    unchecked = frames.stream().anyMatch(Optional::isEmpty);
    frames.stream()
        .findFirst()
        .flatMap(main -> main)
        .ifPresent(main -> enterPage(main.document() + " " + url.raw()));
    fields = new HashMap<>();
    passwordsOnPage = new HashSet<>();
    ordinary = new HashSet<>();
    enrols = false;
    PageText path = url.path().orElse(PageText.EMPTY);
    for (Frame frame : frames.stream().flatMap(Optional::stream).toList()) {
      Findings found = Findings.in(frame.fields());
      // A value in the page's own path is the page's id, and no secret.
      found
          .guessed()
          .keySet()
          .removeIf(value -> value.length() >= ValueMatcher.WINDOW && path.contains(value));
      fields.putAll(found.guessed());
      fields.putAll(found.certain());
      searchable(found.certain())
          .forEach((value, kind) -> add(new Pool(owner, Source.FIELD), value, kind));
      searchable(found.guessed())
          .forEach((value, kind) -> shownMatcher = guesses.add(value, kind) ? null : shownMatcher);
      ordinary.addAll(found.ordinary());
      enrols |= frame.beside().map(PageText::raw).filter(TextSecrets::enrols).isPresent();
      passwordsOnPage.addAll(Fields.accountPasswordsIn(frame.fields()));
      passwordsOnPage.addAll(Fields.shortPasswordsIn(frame.fields(), found));
    }
    if (guesses.hasDropped()) {
      missed(owner);
    }
    passwordsOnPage.stream()
        .filter(value -> value.length() <= MAX_SHOWN_LENGTH)
        .forEach(value -> add(new Pool(owner, Source.ACCOUNT_PASSWORD), value, Span.Kind.PASSWORD));
  }

  /** Whether a text holds what a page has shown that may be the account's password. */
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
    if (sessionMatcher == null) {
      Map<String, Span.Kind> values = valuesFrom(Source::isSession);
      pinned.keySet().forEach(value -> values.put(value, Span.Kind.SESSION));
      sessionMatcher = new ValueMatcher(values);
    }
    if (shownMatcher == null) {
      Map<String, Span.Kind> values = guesses.values();
      values.putAll(valuesFrom(source -> source == Source.FIELD));
      shownMatcher = new ValueMatcher(values);
    }
    return new Masker(
        sessionMatcher,
        List.of(sessionMatcher, shownMatcher),
        new Masker.Page(fields, ordinary, enrols, unchecked));
  }

  /** A masker that also hides every text in a state, whether or not it looks like a credential. */
  public Masker alsoHiding(BrowserState state) {
    BoundedValues texts = new BoundedValues();
    for (StateItem item : state.items()) {
      SessionValues.everyText(item.value(), text -> texts.add(text, Span.Kind.SESSION));
    }
    if (texts.hasDropped()) {
      missed("the browser's storage");
    }
    return masker().with(new ValueMatcher(texts.values()));
  }

  /** Guessed secrets are forgotten when another page loads. */
  private void enterPage(String next) {
    if (!page.equals(next)) {
      shownMatcher = guesses.values().isEmpty() ? shownMatcher : null;
      guesses = new BoundedValues();
      page = next;
    }
  }

  /** The values that are neither too short nor too long to search for in other texts. */
  private static Map<String, Span.Kind> searchable(Map<String, Span.Kind> values) {
    Map<String, Span.Kind> kept = new HashMap<>(values);
    kept.keySet()
        .removeIf(it -> it.length() < ValueMatcher.WINDOW || it.length() > MAX_SHOWN_LENGTH);
    return kept;
  }

  private void learn(Pool pool, String name, JsonNode value, boolean httpOnly) {
    SessionValues.collect(name, value, httpOnly, secret -> add(pool, secret, Span.Kind.SESSION));
  }

  private void add(Pool pool, String value, Span.Kind kind) {
    BoundedValues kept = valuesOf(pool);
    if (kept.add(value, kind)) {
      sessionMatcher = pool.source().isSession() ? null : sessionMatcher;
      shownMatcher = pool.source().isSession() ? shownMatcher : null;
    }
    if (kept.hasDropped()) {
      missed(pool.owner());
    }
  }

  private BoundedValues valuesOf(Pool pool) {
    return pools.computeIfAbsent(pool, any -> new BoundedValues());
  }

  private Map<String, Span.Kind> valuesFrom(Predicate<Source> wanted) {
    Map<String, Span.Kind> values = new HashMap<>();
    pools.forEach(
        (pool, kept) -> values.putAll(wanted.test(pool.source()) ? kept.values() : Map.of()));
    return values;
  }

  private static Source sourceOfCookie(boolean saved, boolean httpOnly) {
    if (saved) {
      return httpOnly ? Source.SAVED_HTTP_ONLY : Source.SAVED;
    }
    return httpOnly ? Source.HTTP_ONLY : Source.COOKIE;
  }
}
