/**
 * Browser actions, defined once in {@link securebrowser.mcp.table.Action} for commands and flows.
 * Runs as the caller; each action is ordinary calls to the gate. It distrusts a flow's parameters,
 * and gives an MCP client no path outside the exchange.
 */
@NullMarked
package securebrowser.cli.action;

import org.jspecify.annotations.NullMarked;
