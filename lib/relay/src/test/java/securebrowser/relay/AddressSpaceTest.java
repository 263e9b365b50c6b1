package securebrowser.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class AddressSpaceTest {
  @TestFactory
  Stream<DynamicTest> addresses() {
    return Fixtures.eachLine(
        "addresses.txt",
        line -> {
          List<String> words = List.of(line.split(" ", -1));
          assertThat(words.subList(1, words.size()))
              .allSatisfy(
                  address ->
                      assertThat(AddressSpace.of(InetAddress.getByName(address)))
                          .hasToString(words.get(0)));
        });
  }

  @Property(seed = "1")
  void agreesWithTheJdk_howeverTheAddressIsSpelt(@ForAll @Size(4) byte[] bytes) throws IOException {
    InetAddress address = InetAddress.getByAddress(bytes);
    AddressSpace space = AddressSpace.of(address);
    assertThat(space == AddressSpace.LOOPBACK)
        .isEqualTo(address.isLoopbackAddress() || address.isAnyLocalAddress());
    if (address.isSiteLocalAddress() || address.isLinkLocalAddress()) {
      assertThat(space).isEqualTo(AddressSpace.PRIVATE);
    }
    assertThat(AddressSpace.of(InetAddress.getByName("::ffff:" + address.getHostAddress())))
        .isEqualTo(space);
  }
}
