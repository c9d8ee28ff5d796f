"""Small files in the manner of the programs that write them.

Each holds the path Ann - Bo - Cy, with weights 1.5 and 2 where its kind has weights.
"""

import io
import zipfile
from dataclasses import dataclass
from xml.sax.saxutils import escape


@dataclass(frozen=True)
class Sample:
    text: str
    directed: bool
    names: tuple = ("Ann", "Bo", "Cy")
    weight: str | None = "weight"
    first_position: tuple | None = None


NUMBERED = ("1", "2", "3")
SAMPLES = {
    "neo4j.graphml": Sample(
        """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<graph id="G" edgedefault="directed">
<node id="n7" labels=":Person"><data key="labels">:Person</data><data key="name">Ann</data></node>
<node id="n8" labels=":Person"><data key="name">Bo</data><data key="born">1964</data></node>
<node id="n9" labels=":Cat:Pet"><data key="name">Cy</data></node>
<edge id="e0" source="n7" target="n8" label="KNOWS"><data key="weight">1.5</data></edge>
<edge id="e1" source="n8" target="n9" label="FEEDS"><data key="weight">2</data></edge>
</graph></graphml>""",
        True,
    ),
    "neo4j.csv": Sample(
        """"_id","_labels","born","name","_start","_end","_type","weight"
"7",":Person","","Ann",,,,
"8",":Person","1964","Bo",,,,
"9",":Cat","","Cy",,,,
,,,,"7","8","KNOWS","1.5"
,,,,"8","9","FEEDS","2"
""",
        True,
    ),
    "neo4j_import.csv": Sample(
        ":START_ID(Person),weight,:END_ID(Person),:TYPE\nAnn,1.5,Bo,KNOWS\nBo,2,Cy,KNOWS\n", True
    ),
    "neo4j.json": Sample(
        """{"type":"node","id":"0","labels":["Person"],"properties":{"name":"Ann"}}
{"type":"node","id":"1","labels":["Person"],"properties":{"name":"Bo"}}
{"type":"node","id":"2","labels":["Cat"],"properties":{"name":"Cy"}}
{"id":"0","type":"relationship","properties":{"weight":1.5},"start":{"id":"0"},"end":{"id":"1"}}
{"id":"1","type":"relationship","properties":{"weight":2},"start":{"id":"1"},"end":{"id":"2"}}
""",
        True,
    ),
    "gephi.gexf": Sample(
        """<?xml version='1.0' encoding='UTF-8'?>
<gexf xmlns="http://gexf.net/1.3" version="1.3" xmlns:viz="http://gexf.net/1.3/viz">
  <meta><creator>Gephi 0.10</creator><description></description></meta>
  <graph defaultedgetype="directed" mode="static">
    <attributes class="node" mode="static">
      <attribute id="modularity_class" title="Modularity Class" type="integer">
        <default>0</default>
      </attribute>
    </attributes>
    <nodes>
      <node id="a" label="Ann">
        <attvalues><attvalue for="modularity_class" value="1"/></attvalues>
        <viz:size value="10.0"/><viz:position x="-3.5" y="4.0"/><viz:color r="1" g="2" b="3"/>
      </node>
      <node id="b" label="Bo"><viz:position x="0" y="0"/></node>
      <node id="c" label="Cy"><viz:position x="1" y="1"/></node>
    </nodes>
    <edges>
      <edge id="0" source="a" target="b" weight="1.5"/>
      <edge id="1" source="b" target="c" weight="2.0"/>
    </edges>
  </graph>
</gexf>""",
        True,
        first_position=(-3.5, 4),
    ),
    "gephi.gml": Sample(
        """graph
[
  Creator Gephi
  node [ id "a" label "Ann" graphics [ x -3.5 y 4.0 z 0.0 w 10.0 fill "#999999" ] ]
  node [ id "b" label "Bo" graphics [ x 0.0 y 0.0 ] ]
  node [ id "c" label "Cy" graphics [ x 1.0 y 1.0 ] ]
  edge [ id 0 source "a" target "b" value 1.5 directed 1 ]
  edge [ id 1 source "b" target "c" value 2.0 directed 1 ]
]""",
        True,
        weight="value",
        first_position=(-3.5, 4),
    ),
    "gephi.csv": Sample(
        "Source,Target,Type,Id,Label,timeset,Weight\nAnn,Bo,Directed,0,,,1.5\nBo,Cy,Directed,1,,,2\n",
        True,
    ),
    "yed.graphml": Sample(
        """<graphml xmlns:y="http://www.yworks.com/xml/graphml">
  <key for="node" id="d6" yfiles.type="nodegraphics"/>
  <key for="edge" id="d9" attr.name="weight" attr.type="double"><default>2</default></key>
  <graph edgedefault="directed" id="G">"""
        + "".join(
            f"""
    <node id="n{at}"><data key="d6"><y:ShapeNode>
      <y:Geometry height="30.0" width="30.0" x="{at}" y="5.0"/>
      <y:NodeLabel visible="true">{name}<y:LabelModel><y:SmartNodeLabelModel/></y:LabelModel>
      </y:NodeLabel>
    </y:ShapeNode></data></node>"""
            for at, name in enumerate(["Ann", "Bo", "Cy"])
        )
        + """
    <edge id="e0" source="n0" target="n1"><data key="d9">1.5</data></edge>
    <edge id="e1" source="n1" target="n2"/>
  </graph>
</graphml>""",
        True,
        first_position=(15, -20),
    ),
    "yed.gml": Sample(
        """Creator "yFiles"
Version "2.18"
graph [ hierarchic 1 label "" directed 1
  node [ id 0 label "Ann" graphics [ x 15.0 y 20.0 type "ellipse" ] LabelGraphics [ text "Ann" ] ]
  node [ id 1 graphics [ x 1.0 y 2.0 ] LabelGraphics [ text "Bo" fontSize 12 ] ]
  node [ id 2 label "Cy" graphics [ x 3.0 y 2.0 ] ]
  edge [ source 0 target 1 graphics [ Line [ point [ x 1 y 2 ] point [ x 3 y 4 ] ] ] ]
  edge [ source 1 target 2 ]
]""",
        True,
        weight=None,
        first_position=(15, -20),
    ),
    "cytoscape.cyjs": Sample(
        """{"format_version": "1.0", "data": {"name": "Network"}, "elements": {"nodes": [
  {"data": {"id": "71", "name": "Ann", "SUID": 71}, "position": {"x": 1.0, "y": 2.0}},
  {"data": {"id": "72", "name": "Bo", "SUID": 72}, "position": {"x": 0, "y": 0}},
  {"data": {"id": "73", "name": "Cy", "SUID": 73}, "position": {"x": 5, "y": 0}}], "edges": [
  {"data": {"id": "74", "source": "71", "target": "72", "weight": 1.5}, "selected": false},
  {"data": {"id": "75", "source": "72", "target": "73", "weight": 2}, "selected": false}]}}""",
        False,
        first_position=(1, -2),
    ),
    "cytoscape.xml": Sample(
        """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<graph id="5" label="Network" directed="1" xmlns="http://www.cs.rpi.edu/XGMML">
  <att name="name" value="Network" type="string"/>
  <node id="71" label="Ann">
    <graphics x="1.0" y="2.0" w="75.0"><att name="name" value="a style" type="string"/></graphics>
    <att name="name" value="Ann" type="string" cy:type="String"/>
  </node>
  <node id="72" label="Bo"><att name="name" value="Bo" type="string"/><graphics x="0" y="0"/></node>
  <node id="73" label="Cy"><att name="name" value="Cy" type="string"/><graphics x="5" y="0"/></node>
  <edge source="71" target="72" cy:directed="1"><att name="weight" value="1.5" type="real"/></edge>
  <edge source="72" target="73" cy:directed="1"><att name="weight" value="2" type="real"/></edge>
</graph>""",
        True,
        first_position=(1, -2),
    ),
    "triples.txt": Sample("Ann pp Bo\nBo pp Cy\n", False, weight=None),
    "savetxt.txt": Sample(f"{1:.18e} {2:.18e}\n{2:.18e} {3:.18e}\n", False, NUMBERED, None),
    "r_matrix.csv": Sample(
        '"","V1","V2","V3"\n"1",0,1.5,0\n"2",0,0,2\n"3",0,0,0\n', True, NUMBERED
    ),
    "cytoscape.txt": Sample(
        "fromNode\ttoNode\tweight\tdirection\nAnn\tBo\t1.5\tundirected\nBo\tCy\t2\tundirected\n",
        False,
    ),
    "graphviz.gv": Sample(
        """/* laid out */ strict digraph "my graph" {
\tgraph [bb="0,0,54,180", rankdir=LR];
\tnode [label="\\N"];
\tsubgraph cluster_0 { label = <<b>pair</b>>; Ann [height=0.5,
\t\tpos="27,162"]; Bo [pos="27,90"] }
\t"C" + "y" [pos="27,18!"] // a remark
\tAnn:e -> Bo:w:n [weight=1.5, pos="e,27,108 27,143 27,135"];
\tBo -> { Cy } [weight=2]
}""",
        True,
        first_position=(27, 162),
    ),
    "snap.txt": Sample(
        "# Directed graph (each unordered pair of nodes is saved once): tiny.txt \n"
        "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n",
        True,
        NUMBERED,
        None,
    ),
    "snap.ungraph.txt": Sample(
        "# Undirected graph: tiny.txt\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n", False, NUMBERED, None
    ),
    "out.konect": Sample("% asym posweighted\n% 2 3 3\n1 2 1.5\n2 3 2\n", True, NUMBERED),
    "suitesparse.mtx": Sample(
        "%%MatrixMarket matrix coordinate real general\n%---------\n% kind: directed graph\n%\n"
        "3 3 2\n1 2 1.5\n2 3 .2e1\n",
        True,
        NUMBERED,
    ),
    "pajek.net": Sample(
        '*Network tiny\n*Vertices 3\n 1 "Ann" 0.1 0.2 0.5 ic Red\n 2 "Bo" 0.5 0.5\n 3 Cy 0.9 0.1\n'
        "*Arcs\n*Edges\n1 2 1.5 c Blue\n2 3 2\n",
        False,
        first_position=(0.1, -0.2),
    ),
    "r.csv": Sample('"","from","to","weight"\n"1","Ann","Bo",1.5\n"2","Bo","Cy",2\n', False),
    "matrix.csv": Sample(",Ann,Bo,Cy\nAnn,0,1.5,0\nBo,0,0,2\nCy,0,0,0\n", True),
    "networkx.edgelist": Sample("Ann Bo {'weight': 1.5} \nBo Cy {'weight': 2} \n", False),
    "path.g6": Sample("Bg\n", False, ("0", "1", "2"), None),
}


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def workbook_parts(sheets):
    """The least that makes an .xlsx, from each sheet's name and rows."""
    numbered = list(enumerate(sheets, start=1))
    entries = "".join(f'<sheet name="{n}" sheetId="{at}" r:id="s{at}"/>' for at, n in numbered)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="s{at}" Type="{kind}/worksheet" Target="worksheets/{at}.xml"/>'
        for at, _ in numbered
    )
    book = f'<Relationship Id="b" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{entries}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for at, name in numbered:
        rows = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in sheets[name])
        parts[f"xl/worksheets/{at}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return parts


def workbook(sheets):
    return zipped(workbook_parts(sheets))


def _cell(value):
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f"<c><v>{value}</v></c>"


def named_edges(graph):
    return [[graph.node_name(end) for end in edge] for edge in graph.edges]
