package securebrowser.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The official MCP client. Arguments are given as name, value, name, value. */
public final class Agent implements AutoCloseable {
  public final McpSyncClient client;
  public final List<String> progress = new CopyOnWriteArrayList<>();

  public Agent(McpClientTransport transport) {
    client =
        McpClient.sync(transport)
            .progressConsumer(notice -> progress.add(notice.message()))
            .requestTimeout(Duration.ofMinutes(3))
            .initializationTimeout(Duration.ofMinutes(1))
            .capabilities(McpSchema.ClientCapabilities.builder().roots(true).build())
            .roots(McpSchema.Root.builder("file:///").build())
            .build();
    client.initialize();
  }

  public static Agent over(List<String> command) {
    return new Agent(
        new StdioClientTransport(
            ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .build(),
            McpJsonDefaults.getMapper()));
  }

  public McpSchema.CallToolResult result(String tool, Object... arguments) {
    Map<String, Object> named = new HashMap<>();
    for (int i = 0; i < arguments.length; i += 2) {
      named.put((String) arguments[i], arguments[i + 1]);
    }
    return client.callTool(
        McpSchema.CallToolRequest.builder(tool).arguments(named).progressToken(tool).build());
  }

  /** The text of a call that must succeed. */
  public String call(String tool, Object... arguments) {
    return text(result(tool, arguments), false);
  }

  /** The text of a call that must fail. */
  public String error(String tool, Object... arguments) {
    return text(result(tool, arguments), true);
  }

  public String open(String url) {
    return call("browser_navigate", "url", url);
  }

  public String click(String target) {
    return call("browser_click", "target", target);
  }

  /** Clicks, and returns the path of the file, which may come only after the click's reply. */
  public String download(String target) {
    String reply = click(target);
    return file(
        reply.contains("### Files") ? reply : call("secure_act", "action", "wait_download"));
  }

  public String evaluate(String function) {
    return call("browser_evaluate", "function", function);
  }

  public List<String> tools() {
    return client.listTools().tools().stream().map(McpSchema.Tool::name).toList();
  }

  /** The ref on the first line of a reply that holds {@code words}. */
  public static String ref(String reply, String words) {
    return find(reply, Pattern.quote(words) + ".*?\\[ref=(\\w+)]");
  }

  /** The first file that a reply names. */
  public static String file(String reply) {
    return find(reply, "(" + Machine.EXCHANGE + "[./][^\\s\";]+)");
  }

  public static String find(String text, String regex) {
    Matcher found = Pattern.compile(regex).matcher(text);
    assertThat(found.find()).as("%s in %s", regex, text).isTrue();
    return found.group(1);
  }

  @Override
  public void close() {
    client.close();
  }

  private static String text(McpSchema.CallToolResult result, boolean error) {
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    assertThat(Boolean.TRUE.equals(result.isError())).as(text).isEqualTo(error);
    return text;
  }
}
