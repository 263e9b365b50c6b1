package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import securebrowser.common.StateItem.Content;
import securebrowser.common.StateItem.Kind;

/** An immutable set of cookies and storage. As JSON it is a {@link StorageState}. */
public final class BrowserState {
  public static final BrowserState EMPTY = of(List.of());

  /** Playwright's storage state. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record StorageState(List<Content> cookies, List<OriginStorage> origins) {}

  /** One origin's part of it, to which we add sessionStorage and an HTTP login. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record OriginStorage(
      String origin,
      List<Content> localStorage,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Content> indexedDB,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Content> sessionStorage,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Content> httpAuth) {}

  private final Map<StateItem.Key, StateItem> items = new LinkedHashMap<>();

  private BrowserState() {}

  public static BrowserState of(Collection<StateItem> items) {
    BrowserState state = new BrowserState();
    items.forEach(item -> state.items.put(item.key(), item));
    return state;
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static BrowserState from(StorageState storage) {
    List<StateItem> all = new ArrayList<>();
    for (Content cookie : storage.cookies()) {
      all.add(new StateItem(Kind.COOKIE, cookie.domain().orElse(""), cookie));
    }
    for (OriginStorage at : storage.origins()) {
      at.localStorage().forEach(it -> all.add(new StateItem(Kind.LOCAL, at.origin(), it)));
      at.indexedDB().forEach(it -> all.add(new StateItem(Kind.DATABASE, at.origin(), it)));
      at.sessionStorage().forEach(it -> all.add(new StateItem(Kind.SESSION, at.origin(), it)));
      at.httpAuth().forEach(it -> all.add(new StateItem(Kind.HTTP_AUTH, at.origin(), it)));
    }
    return of(all);
  }

  @JsonValue
  public StorageState storage() {
    Map<String, List<StateItem>> origins = new LinkedHashMap<>();
    for (StateItem item : filter(item -> item.kind() != Kind.COOKIE).items()) {
      origins.computeIfAbsent(item.scope(), origin -> new ArrayList<>()).add(item);
    }
    List<OriginStorage> parts = origins.values().stream().map(BrowserState::partOf).toList();
    return new StorageState(only(Kind.COOKIE, items.values()), parts);
  }

  /** What Playwright can restore, which has no place for what we add. */
  public BrowserState forPlaywright() {
    return filter(item -> item.kind() != Kind.SESSION && item.kind() != Kind.HTTP_AUTH);
  }

  public Collection<StateItem> items() {
    return Collections.unmodifiableCollection(items.values());
  }

  public Set<StateItem.Key> keys() {
    return Collections.unmodifiableSet(items.keySet());
  }

  public Optional<StateItem> get(StateItem.Key key) {
    return Optional.ofNullable(items.get(key));
  }

  public boolean isEmpty() {
    return items.isEmpty();
  }

  public BrowserState filter(Predicate<StateItem> keep) {
    return of(items.values().stream().filter(keep).toList());
  }

  /** Both states together; {@code newer} wins. */
  public BrowserState with(BrowserState newer) {
    BrowserState merged = of(items.values());
    merged.items.putAll(newer.items);
    return merged;
  }

  /** The items that {@code earlier} lacks or holds with another value. */
  public BrowserState changedSince(BrowserState earlier) {
    return filter(
        item -> earlier.get(item.key()).filter(old -> old.value().equals(item.value())).isEmpty());
  }

  private static OriginStorage partOf(List<StateItem> own) {
    String at = own.get(0).scope();
    List<Content> local = only(Kind.LOCAL, own);
    return new OriginStorage(
        at, local, only(Kind.DATABASE, own), only(Kind.SESSION, own), only(Kind.HTTP_AUTH, own));
  }

  private static List<Content> only(Kind kind, Collection<StateItem> items) {
    return items.stream().filter(item -> item.kind() == kind).map(StateItem::content).toList();
  }
}
