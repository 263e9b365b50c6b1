package securebrowser.cli.serve;

import securebrowser.common.Failure;
import securebrowser.mcp.RpcError;

/** A request that is turned away with an HTTP status. */
final class HttpRefusal extends Failure {
  private static final long serialVersionUID = 1;

  final int status;
  final int code;

  HttpRefusal(int status, int code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  HttpRefusal(int status, String message) {
    this(status, RpcError.INVALID_REQUEST, message);
  }
}
