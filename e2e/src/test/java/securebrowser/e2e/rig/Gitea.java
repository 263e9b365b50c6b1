package securebrowser.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;

/**
 * A real Gitea with SSH keys and webhooks switched on, a second user, and its API for the test's
 * own use.
 */
public final class Gitea implements AutoCloseable {
  public final RealApp app = new RealApp("gitea");
  public final String token;
  private final HttpClient client = HttpClient.newHttpClient();

  public Gitea() throws IOException {
    String settings = "custom/conf/app.ini";
    // It starts no SSH server, and writes no key outside its own directory.
    app.edit(
        settings,
        "DISABLE_SSH = true",
        "SSH_CREATE_AUTHORIZED_KEYS_FILE = false\nSSH_ROOT_PATH = " + app.directory() + "/ssh");
    app.edit(settings, "DISABLE_WEBHOOKS = true", "");
    app.restartAfter(
        "admin user create --username other --email other@example.test --random-password");
    String made =
        send(
            "POST",
            "/users/tester/tokens",
            "{\"name\":\"test\",\"scopes\":[\"all\"]}",
            basic(app.password));
    token = Agent.find(made, "\"sha1\":\"(\\w+)");
  }

  public static String basic(String password) {
    return "Basic "
        + Base64.getEncoder().encodeToString((App.USER + ":" + password).getBytes(UTF_8));
  }

  /** {@code json} is in single quotes. */
  public void create(String path, String json) {
    assertThat(send("POST", path, json.replace('\'', '"'), "token " + token))
        .startsWith("status 201");
  }

  public String read(String path) {
    return send("GET", path, "", path.endsWith("/tokens") ? basic(app.password) : "token " + token);
  }

  /** Returns "status CODE" and the body. */
  public String send(String method, String path, String json, String authorization) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(app.origin + "/api/v1" + path))
            .method(method, HttpRequest.BodyPublishers.ofString(json))
            .header("Content-Type", "application/json")
            .header("Authorization", authorization)
            .build();
    HttpResponse<String> response =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    return "status " + response.statusCode() + " " + response.body();
  }

  @Override
  public void close() throws IOException {
    app.close();
  }
}
