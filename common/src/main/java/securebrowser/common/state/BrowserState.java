package securebrowser.common.state;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import securebrowser.common.Resources;
import securebrowser.common.json.Json;
import securebrowser.common.state.StateItem.Kind;

/** An immutable set of cookies and storage. */
public final class BrowserState {
  public static final BrowserState EMPTY = of(List.of());

  private final Map<String, StateItem> items = new LinkedHashMap<>();

  private BrowserState() {}

  public static BrowserState of(Collection<StateItem> items) {
    BrowserState state = new BrowserState();
    items.forEach(state::add);
    return state;
  }

  /** Reads Playwright's storage state, in which an origin may also have a sessionStorage list. */
  public static BrowserState parse(Json json) {
    BrowserState state = new BrowserState();
    for (Json cookie : json.get("cookies").items()) {
      state.add(new StateItem(Kind.COOKIE, cookie.get("domain").asString(), cookie));
    }
    for (Json origin : json.get("origins").items()) {
      for (Kind kind : List.of(Kind.LOCAL, Kind.DATABASE, Kind.SESSION)) {
        for (Json item : origin.get(kind.listName).items()) {
          state.add(new StateItem(kind, origin.get("origin").asString(), item));
        }
      }
    }
    return state;
  }

  public Collection<StateItem> items() {
    return Collections.unmodifiableCollection(items.values());
  }

  public Set<String> keys() {
    return Collections.unmodifiableSet(items.keySet());
  }

  public Optional<StateItem> get(String key) {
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

  /** Everything, as {@link #parse} reads it. */
  public Json toJson() {
    Json cookies = Json.array();
    Map<String, Json> origins = new LinkedHashMap<>();
    for (StateItem item : items.values()) {
      if (item.kind() == Kind.COOKIE) {
        cookies.add(item.json());
        continue;
      }
      Json origin =
          origins.computeIfAbsent(
              item.scope(),
              scope -> Json.object().put("origin", scope).put(Kind.LOCAL.listName, Json.array()));
      if (!origin.has(item.kind().listName)) {
        origin.put(item.kind().listName, Json.array());
      }
      origin.get(item.kind().listName).add(item.json());
    }
    return Json.object().put("cookies", cookies).put("origins", Json.array(origins.values()));
  }

  /** Playwright's storage state, which has no place for sessionStorage. */
  public Json toPlaywright() {
    return filter(item -> item.kind() != Kind.SESSION).toJson();
  }

  /** By origin, an init script that restores its sessionStorage in a tab. */
  public Map<String, String> sessionStorageScripts() {
    Map<String, String> scripts = new LinkedHashMap<>();
    for (Json origin :
        filter(item -> item.kind() == Kind.SESSION).toJson().get("origins").items()) {
      String restore = Resources.text(BrowserState.class, "restore-session-storage.js");
      scripts.put(
          origin.get("origin").asString(),
          "(%s)(%s, %s)"
              .formatted(restore, origin.get("origin"), origin.get(Kind.SESSION.listName)));
    }
    return scripts;
  }

  private void add(StateItem item) {
    items.put(item.key(), item);
  }
}
