import { SearchX } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { Badge, EmptyState } from "../ui/feedback";
import { Select, TextField } from "../ui/form";
import { Loaded } from "../ui/Loaded";
import { Page, Panel } from "../ui/layout";
import { CardRow, useCards, WholeCard } from "./CardRow";
import { LearnTabs } from "./LearnTabs";
import { t } from "./pageMessages";

const TYPING_MS = 150;
const MAX_QUERY = 1000;

function topicNames(): Record<string, string> {
  const languages = { python: "Python", javascript: "JavaScript", c: "C, C++", cpp: "C++", java: "Java" };
  return { course: t.courseTopic, judge: t.judgeTopic, ...languages, style: t.styleTopic };
}

export default function CardsPage() {
  const [typed, setTyped] = useState(useLocation().query.q ?? "");
  const [query, setQuery] = useState(typed);
  const [topic, setTopic] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim().slice(0, MAX_QUERY)), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  // The last answer stays in view while the next is on its way.
  const search = useCards(query);
  const last = useRef({ query, data: search.data });
  if (search.data) last.current = { query, data: search.data };
  const names = topicNames();
  const options = Object.entries({ "": t.allTopics, ...names }).map(([value, label]) => ({ value, label }));

  return (
    <Page title={t.cards} lead={t.cardsLead}>
      <LearnTabs />
      <div class="card-search">
        <TextField type="search" label={t.search} hideLabel placeholder={t.search} value={typed} onChange={setTyped} />
        <Select label={t.topic} hideLabel value={topic} options={options} onChange={setTopic} />
      </div>
      <Panel label={t.cards}>
        <Loaded resource={{ ...search, data: last.current.data }}>
          {({ cards }) => {
            const shown = cards.filter((card) => !topic || card.topic === topic);
            if (shown.length === 0) return <EmptyState icon={SearchX} title={t.noCards} />;
            return shown.map((card, index) => (
              <CardRow
                key={`${last.current.query} ${card.id}`}
                title={card.title}
                facts={<Badge>{card.topic === "style" ? card.id : names[card.topic]}</Badge>}
                startOpen={index === 0 && !!last.current.query}
              >
                <WholeCard card={card} />
              </CardRow>
            ));
          }}
        </Loaded>
      </Panel>
    </Page>
  );
}
