/**
 * The framing of the Model Context Protocol. It runs as the gate user, and as the caller in front
 * of the gate, and distrusts every byte from the client. Start at {@link
 * securebrowser.mcp.StdioServer}.
 */
@NullMarked
package securebrowser.mcp;

import org.jspecify.annotations.NullMarked;
