package securebrowser.relay;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;

/** How far away an address is, from the nearest to the most public. */
enum AddressSpace {
  /** This machine. Linux also takes the unspecified address to mean this machine. */
  LOOPBACK("127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128"),
  /** Private, shared (carrier-grade NAT and VPNs) and link-local networks. */
  PRIVATE(
      "0.0.0.0/8",
      "10.0.0.0/8",
      "100.64.0.0/10",
      "169.254.0.0/16",
      "172.16.0.0/12",
      "192.168.0.0/16",
      "fc00::/7",
      "fe80::/10",
      "fec0::/10"),
  PUBLIC;

  @SuppressWarnings("ImmutableEnumChecker") // The list and its blocks never change.
  private final List<Block> blocks;

  AddressSpace(String... blocks) {
    this.blocks = Stream.of(blocks).map(Block::parse).toList();
  }

  /** Java has already turned an IPv4 address inside an IPv6 one into the plain kind. */
  static AddressSpace of(InetAddress address) {
    return Stream.of(values())
        .filter(space -> space.blocks.stream().anyMatch(block -> block.contains(address)))
        .findFirst()
        .orElse(PUBLIC);
  }

  /** Whether a page from here may send requests there. */
  boolean reaches(AddressSpace other) {
    return compareTo(other) <= 0;
  }

  private record Block(InetAddress first, int bits) {
    static Block parse(String text) {
      String[] parts = text.split("/", 2);
      try {
        return new Block(InetAddress.getByName(parts[0]), Integer.parseInt(parts[1]));
      } catch (UnknownHostException e) {
        throw new IllegalArgumentException(text, e);
      }
    }

    boolean contains(InetAddress address) {
      int spare = first.getAddress().length * Byte.SIZE - bits;
      return first.getClass() == address.getClass()
          && new BigInteger(1, address.getAddress())
              .shiftRight(spare)
              .equals(new BigInteger(1, first.getAddress()).shiftRight(spare));
    }
  }
}
