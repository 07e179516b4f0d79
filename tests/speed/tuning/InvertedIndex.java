import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Hash maps and sets with string and boxed keys. */
public class InvertedIndex {
    static long index(List<String[]> documents) {
        Map<String, Integer> frequencies = new HashMap<>();
        Map<String, Set<Integer>> postings = new HashMap<>();
        for (int id = 0; id < documents.size(); id++) {
            for (String word : documents.get(id)) {
                frequencies.merge(word, 1, Integer::sum);
                postings.computeIfAbsent(word, key -> new HashSet<>()).add(id);
            }
        }
        long matches = 0;
        for (String[] query : documents) {
            Set<Integer> both = new HashSet<>(postings.get(query[0]));
            both.retainAll(postings.get(query[1]));
            matches += both.size();
        }
        return matches + frequencies.hashCode();
    }

    public static void main(String[] args) throws Throwable {
        Random random = new Random(2);
        List<String[]> documents = new ArrayList<>();
        for (int id = 0; id < 800; id++) {
            String[] words = new String[50];
            for (int i = 0; i < words.length; i++) words[i] = "w" + random.nextInt(1 + random.nextInt(3000));
            documents.add(words);
        }
        Timing.measure(() -> index(documents));
    }
}
