package securebrowser.gate.mask;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Optional;

/**
 * What page/inspect.js found in a frame. Only this package can read its fields.
 *
 * @param document when its document began to load
 * @param beside the start of its text, if it shows a square picture
 * @param passwords how many password fields it shows
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Frame(
    PageText title,
    double document,
    int passwords,
    List<InspectedField> fields,
    Optional<PageText> beside) {}
