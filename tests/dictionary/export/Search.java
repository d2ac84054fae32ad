import java.nio.file.*;
import java.util.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.CharsRef;
import org.apache.lucene.util.QueryBuilder;
import org.w3c.dom.Element;

/**
 * Reads field.xml, synonyms.txt, documents.txt and queries.txt in a folder. Writes rules.tsv, the
 * synonyms as Lucene parses them, and hits.txt, the documents that each query finds.
 */
public class Search {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        List<String> rules = new ArrayList<>(), hits = new ArrayList<>();
        new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef input, CharsRef output, boolean keep) {
                rules.add(input + "\t" + output);
            }
        }.parse(Files.newBufferedReader(folder.resolve("synonyms.txt")));
        Files.write(folder.resolve("rules.tsv"), rules);

        var analyzers = DocumentBuilderFactory.newInstance().newDocumentBuilder()
            .parse(folder.resolve("field.xml").toFile()).getElementsByTagName("analyzer");
        var directory = new ByteBuffersDirectory();
        var config = new IndexWriterConfig(analyzer(folder, (Element) analyzers.item(0)));
        try (var writer = new IndexWriter(directory, config)) {
            for (String line : Files.readAllLines(folder.resolve("documents.txt"))) {
                writer.addDocument(List.of(new TextField("text", line, Field.Store.NO)));
            }
        }
        var searcher = new IndexSearcher(DirectoryReader.open(directory));
        var builder = new QueryBuilder(analyzer(folder, (Element) analyzers.item(1)));
        builder.setAutoGenerateMultiTermSynonymsPhraseQuery(true);
        for (String line : Files.readAllLines(folder.resolve("queries.txt"))) {
            Query query = builder.createBooleanQuery("text", line, BooleanClause.Occur.MUST);
            var found = new StringJoiner(" ");
            for (ScoreDoc hit : searcher.search(query, Integer.MAX_VALUE).scoreDocs) {
                found.add(Integer.toString(hit.doc));
            }
            hits.add(found.toString());
        }
        Files.write(folder.resolve("hits.txt"), hits);
    }

    static Analyzer analyzer(Path folder, Element settings) throws Exception {
        var builder = CustomAnalyzer.builder(folder);
        var steps = settings.getElementsByTagName("*");
        for (int i = 0; i < steps.getLength(); i++) {
            Map<String, String> options = new HashMap<>();
            var attributes = steps.item(i).getAttributes();
            for (int j = 0; j < attributes.getLength(); j++) {
                options.put(attributes.item(j).getNodeName(), attributes.item(j).getNodeValue());
            }
            // Only Solr itself knows its short names of classes.
            options.computeIfPresent("tokenizerFactory", (key, value) ->
                value.replace("solr.", "org.apache.lucene.analysis.standard."));
            String name = options.remove("class")
                .replaceAll("^solr\\.|(CharFilter|Filter|Tokenizer)Factory$", "");
            switch (steps.item(i).getNodeName()) {
                case "charFilter" -> builder.addCharFilter(name, options);
                case "tokenizer" -> builder.withTokenizer(name, options);
                default -> builder.addTokenFilter(name, options);
            }
        }
        return builder.build();
    }
}
