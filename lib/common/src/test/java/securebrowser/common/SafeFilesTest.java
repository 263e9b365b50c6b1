package securebrowser.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafeFilesTest {
  @Test
  void lockHoldsUpOnlyTheThreadsThatWantTheSameFile(@TempDir Path directory) throws Exception {
    Path held = directory.resolve("held");
    Path free = directory.resolve("free");
    Future<String> same =
        SafeFiles.locked(
            "test",
            held,
            () -> {
              Future<String> waiting =
                  Threads.submit("same", () -> SafeFiles.locked("test", held, () -> "ran"));
              Future<String> other =
                  Threads.submit("other", () -> SafeFiles.locked("test", free, () -> "ran"));
              assertThat(other).succeedsWithin(Duration.ofMinutes(1));
              assertThat(waiting).isNotDone();
              return waiting;
            });

    assertThat(same.get()).isEqualTo("ran");
  }

  @Test
  void saveRemovesTheCopyOfAWriterThatWasKilled_butNotOfOneThatRuns(@TempDir Path directory)
      throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    Path left = Files.createFile(directory.resolve(".staged-" + ended.pid() + "-1"));
    Path inUse =
        Files.createFile(directory.resolve(".staged-" + ProcessHandle.current().pid() + "-1"));
    SafeFiles.replace(directory.resolve("file"), new byte[1], SafeFiles.PRIVATE);
    assertThat(left).doesNotExist();
    assertThat(inUse).exists();
  }
}
