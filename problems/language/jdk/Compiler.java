import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/**
 * Compiles one program after another, in memory, and runs none of their code. A request is a list of options and a
 * list of names and sources. A reply is a list of "ok" or "failed", the messages, and names and class files.
 */
public class Compiler {
    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager jdk = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        while (true) {
            List<String> options = readList(in);
            List<JavaFileObject> sources = new ArrayList<>();
            for (Iterator<String> parts = readList(in).iterator(); parts.hasNext();) {
                sources.add(source(parts.next(), parts.next()));
            }
            Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
            StringWriter messages = new StringWriter();
            JavaCompiler.CompilationTask task = javac.getTask(messages, into(classes, jdk), null, options, null, sources);
            task.setProcessors(List.of());
            boolean compiled = task.call();

            out.writeInt(2 + 2 * classes.size());
            write(out, compiled ? "ok" : "failed");
            write(out, messages.toString());
            for (Map.Entry<String, ByteArrayOutputStream> made : classes.entrySet()) {
                write(out, made.getKey());
                out.writeInt(made.getValue().size());
                made.getValue().writeTo(out);
            }
            out.flush();
        }
    }

    static List<String> readList(DataInputStream in) throws IOException {
        List<String> list = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            list.add(new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
        }
        return list;
    }

    static void write(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static URI uri(String name) {
        return new File(name).toURI();
    }

    static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(uri(name), JavaFileObject.Kind.SOURCE) {
            @Override public String getName() { return name; }
            @Override public CharSequence getCharContent(boolean ignoreErrors) { return text; }
        };
    }

    static JavaFileManager into(Map<String, ByteArrayOutputStream> classes, JavaFileManager jdk) {
        return new ForwardingJavaFileManager<>(jdk) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String type, JavaFileObject.Kind kind, FileObject source) {
                String name = type.replace('.', '/') + kind.extension;
                return new SimpleJavaFileObject(uri(name), kind) {
                    @Override public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }
}
