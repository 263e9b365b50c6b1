/**
 * What can be done in the browser, as data. {@link securebrowser.mcp.table.Tool} is all that the
 * gate allows, and all that MCP lists. An {@link securebrowser.mcp.table.Action} is a step of a
 * flow, and says which tool does it. A {@link securebrowser.mcp.table.Verb} is a command of the
 * shell, and asks for an action. Users see each list in the order of its rows.
 */
@NullMarked
package securebrowser.mcp.table;

import org.jspecify.annotations.NullMarked;
