import java.nio.file.Path;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.RamUsageEstimator;

public class UseLucene {
    public static void main(String[] args) throws Exception {
        var directory = FSDirectory.open(Path.of("index"));
        try (var writer = new IndexWriter(directory, new IndexWriterConfig().setMaxBufferedDocs(100))) {
            for (int i = 0; i < 2000; i++) {
                Document document = new Document();
                document.add(new TextField("text", "w" + i % 13 + " w" + i % 7, Field.Store.YES));
                writer.addDocument(document);
            }
            writer.forceMerge(1);
        }
        try (var reader = DirectoryReader.open(directory)) {
            System.out.println(new IndexSearcher(reader).count(new FuzzyQuery(new Term("text", "w12"), 1)));
        }
        System.out.println(RamUsageEstimator.shallowSizeOfInstance(Document.class));
    }
}
