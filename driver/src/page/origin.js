// The origin whose data a frame's script can read, which a blank frame inherits.
() => origin
