/**
 * The server side of the Model Context Protocol. Runs as the secrets user in the gate, and as the
 * caller in front of it. Distrusts every byte from the client. Start at {@link
 * securebrowser.mcp.StdioServer}.
 */
@NullMarked
package securebrowser.mcp;

import org.jspecify.annotations.NullMarked;
