package securebrowser.common.state;

import securebrowser.common.Hosts;
import securebrowser.common.Origin;
import securebrowser.common.json.Json;

/**
 * One cookie, storage entry or IndexedDB database.
 *
 * @param scope a cookie's domain, or the origin of the others
 * @param json the item in Playwright's format, unknown keys included
 */
public record StateItem(Kind kind, String scope, Json json) {
  /** Where a browser keeps an item, with the key of such items in a state file. */
  public enum Kind {
    COOKIE("cookies"),
    LOCAL("localStorage"),
    DATABASE("indexedDB"),
    SESSION("sessionStorage");

    final String listName;

    Kind(String listName) {
      this.listName = listName;
    }
  }

  public String name() {
    return json.get("name").asString("");
  }

  /** What identifies the item, whatever its value. Saved files hold these keys. */
  public String key() {
    Json key = Json.array().add(kind.listName).add(scope).add(name());
    if (kind == Kind.COOKIE) {
      key.add(json.get("path").asString("/")).add(json.get("partitionKey").asString(""));
    }
    return key.toString();
  }

  /** The text of a cookie or entry, or a database's stores. */
  public Json value() {
    return json.get(kind == Kind.DATABASE ? "stores" : "value");
  }

  /** The cookie's domain, or the origin's host. */
  public String domain() {
    return kind == Kind.COOKIE ? scope : Origin.ofUrl(scope).map(Origin::host).orElse(scope);
  }

  public boolean isHttpOnly() {
    return kind == Kind.COOKIE && json.get("httpOnly").isTrue();
  }

  /** Whether pages on {@code origin} hold or send this item. */
  public boolean belongsTo(Origin origin) {
    return kind == Kind.COOKIE
        ? Hosts.cookieReaches(scope, origin.host())
        : scope.equals(origin.toString());
  }

  @Override
  public String toString() {
    return key();
  }
}
