package securebrowser.gate.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import securebrowser.gate.Fixtures;

class ExchangeTest {
  record Name(String wanted, String name) {}

  record Open(String path, boolean opens) {}

  @TestFactory
  Stream<DynamicTest> names() {
    return Fixtures.cases(
        getClass(),
        "names.json",
        Name.class,
        row -> assertThat(Exchange.baseName(row.wanted())).isEqualTo(row.name()));
  }

  @Property(seed = "10", tries = 300)
  void nameIsOneShortVisiblePlainWord(@ForAll("paths") String wanted) {
    String name = Exchange.baseName(wanted);
    assertThat(name).matches("[^.\\s/\\\\\\p{Cntrl}-][^/\\\\\\p{Cntrl}]*");
    assertThat(name.getBytes(UTF_8)).hasSizeLessThan(210).asString(UTF_8).isEqualTo(name);
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.of(
            "/",
            "\\",
            ".",
            "..",
            "-",
            " ",
            "\n",
            "\0",
            "a",
            "😀".repeat(30),
            "\ud83d",
            "é".repeat(70))
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @TestFactory
  Stream<DynamicTest> opens(@TempDir Path home) throws IOException, InterruptedException {
    Path root =
        Files.createDirectories(home.resolve("exchange/task/folder")).getParent().getParent();
    String stage =
        """
        mkdir ../../outside; echo canary >../../outside/canary; echo canary >../../outside/twin
        echo staged | tee plain ../top >folder/inner; mkfifo fifo; ln ../../outside/twin hard
        ln -s ../../outside/canary link; ln -s ../../outside linked; ln -s plain inner-link; ln -s folder folder-link""";
    assertThat(
            new ProcessBuilder("sh", "-ec", stage)
                .directory(root.resolve("task").toFile())
                .start()
                .waitFor())
        .isZero();
    Exchange exchange = new Exchange(root, Optional.of("task"));
    return Fixtures.cases(
        getClass(),
        "opens.json",
        Open.class,
        row -> {
          String path = row.path().replace("ROOT", root.toString());
          if (row.opens()) {
            try (FileChannel file = exchange.open(path)) {
              assertThat(Channels.newInputStream(file)).hasContent("staged");
            }
          } else {
            assertThatThrownBy(() -> exchange.open(path).close())
                .hasMessageContaining("secure-browser put");
          }
        });
  }

  @Test
  void newFileIsNumbered_andNeverWrittenThroughALink(@TempDir Path root) throws IOException {
    Files.createSymbolicLink(root.resolve("a.tar.gz"), root.resolve("planted"));
    assertThat(
            new Exchange(root, Optional.empty())
                .create("../a.tar.gz", Exchange.Content.of(new byte[] {'x'})))
        .isEqualTo(root.resolve("a-1.tar.gz"))
        .hasContent("x");
    assertThat(root.resolve("planted")).doesNotExist();
  }
}
