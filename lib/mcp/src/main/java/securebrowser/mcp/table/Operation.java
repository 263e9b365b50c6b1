package securebrowser.mcp.table;

/** What a call to the gate asks for: a tool, or one function of a tool. */
public sealed interface Operation permits Tool, Tool.FixedFunction {
  Tool tool();
}
