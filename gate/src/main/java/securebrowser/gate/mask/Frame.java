package securebrowser.gate.mask;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;

/**
 * What page/inspect.js found in a frame. Only this package can read its fields.
 *
 * @param document when its document began to load
 * @param passwords how many password fields it shows
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Frame(PageText title, double document, int passwords, List<Field> fields) {}
