package securebrowser.gate.browser;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** What crosses the driver's pipe at once: a session's number, a message in JSON, and raw bytes. */
final class DriverFrame {
  static final int MAX_BYTES = 96 << 20;
  static final byte[] NONE = {};

  final int session;
  final byte[] json;
  final byte[] bytes;

  DriverFrame(int session, byte[] json, byte[] bytes) {
    this.session = session;
    this.json = json;
    this.bytes = bytes;
  }

  /** It closes a session, or says that it is closed. */
  static DriverFrame empty(int session) {
    return new DriverFrame(session, NONE, NONE);
  }

  /** A frame for which there is no room is skipped, and comes out as one that nobody can parse. */
  static DriverFrame read(DataInputStream in) throws IOException {
    int session = in.readInt();
    int jsonLength = in.readInt();
    int rawLength = in.readInt();
    long length = (long) jsonLength + rawLength;
    if (jsonLength < 0 || rawLength < 0 || length > MAX_BYTES) {
      throw new IOException("not a frame");
    }
    DriverFrame frame;
    try {
      frame = new DriverFrame(session, new byte[jsonLength], new byte[rawLength]);
    } catch (OutOfMemoryError noRoom) {
      in.skipNBytes(length);
      return unreadable(session);
    }
    in.readFully(frame.json);
    in.readFully(frame.bytes);
    return frame;
  }

  static DriverFrame unreadable(int session) {
    return new DriverFrame(session, new byte[1], NONE);
  }

  void write(DataOutputStream out) throws IOException {
    out.writeInt(session);
    out.writeInt(json.length);
    out.writeInt(bytes.length);
    out.write(json);
    out.write(bytes);
    out.flush();
  }

  int size() {
    return json.length + bytes.length;
  }

  boolean isEmpty() {
    return size() == 0;
  }
}
