/**
 * MCP servers in front of the gate, on stdio and HTTP. They run as the caller. The HTTP one
 * distrusts every request until Host, Origin and the bearer token are checked.
 */
@NullMarked
package securebrowser.cli.serve;

import org.jspecify.annotations.NullMarked;
