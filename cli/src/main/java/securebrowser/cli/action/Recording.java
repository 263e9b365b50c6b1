package securebrowser.cli.action;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import securebrowser.cli.client.CodedFailure;
import securebrowser.cli.client.GateConnection;
import securebrowser.cli.system.Host;
import securebrowser.common.Failure;
import securebrowser.common.Names;
import securebrowser.common.json.Json;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.json.StoredFiles;

/** A flow's requests as the gate shows them: masked, with no assets and no repeats. */
public final class Recording {
  private static final int MAX_REQUESTS = 500;
  private static final int MAX_BODY_CHARS = 32 << 10;

  private final GateConnection gate;
  private final String filter;
  private final Set<String> seen = new HashSet<>();
  private final Map<String, Json> requests = new LinkedHashMap<>();

  public Recording(GateConnection gate, String filter) {
    this.gate = gate;
    this.filter = filter;
  }

  /** To be called after each step, since a navigation clears the browser's list. */
  public void collect() {
    try {
      for (Json request :
          gate.structured("secure_read", Json.object().put("what", "requests"))
              .get("value")
              .items()) {
        String line = request.get("method").asString() + " " + request.get("url").asString();
        if (request.get("url").asString().contains(filter)
            && requests.size() < MAX_REQUESTS
            && (request.has("status") || request.has("failure"))
            && seen.add(request.get("serial") + line)) {
          String body = part(request, "request-body");
          requests.computeIfAbsent(
              line + body,
              key ->
                  Json.object()
                      .put("method", request.get("method"))
                      .put("url", request.get("url"))
                      .put("status", request.get("status"))
                      .put("type", request.get("type"))
                      .put("request_headers", part(request, "request-headers"))
                      .put("request_body", body)
                      .put("response_headers", part(request, "response-headers"))
                      .put(
                          "response_body",
                          request.get("textual").isTrue() ? part(request, "response-body") : ""));
        }
      }
    } catch (Failure e) {
      System.err.println("note: requests were not recorded: " + Failure.describe(e));
    }
  }

  public void save(String name) throws IOException {
    StoredFiles.write(
        file(name), StoredFiles.versioned().put("requests", Json.array(requests.values())));
  }

  public static Json load(String name) throws IOException {
    Json saved = StoredFiles.read(file(name));
    if (!saved.isPresent()) {
      throw new CodedFailure(
          CodedFailure.NOT_FOUND,
          "there is no recording "
              + name
              + "; make it with: secure-browser run FILE --record "
              + name);
    }
    return saved.get("requests");
  }

  private String part(Json request, String part) {
    String text =
        gate.structured(
                "browser_network_request",
                Json.object().put("index", request.get("index")).put("part", part))
            .get("text")
            .asString();
    return text.length() > MAX_BODY_CHARS ? text.substring(0, MAX_BODY_CHARS) + " [cut]" : text;
  }

  private static Path file(String name) throws IOException {
    return SafeFiles.privateDirectory(
            Host.ownDirectory("XDG_STATE_HOME", ".local/state").resolve("recordings"))
        .resolve(Names.check("recording", name) + ".json");
  }
}
