<?xml version='1.0' encoding='utf-8'?>
<!DOCTYPE TS>
<TS version="2.1" language="ja" sourcelanguage="en"><context>
<name>corpusgui</name><message><source>it gave no words. Is its dictionary installed?</source><translation>語が出力されませんでした。辞書はインストールされていますか？</translation></message>
<message><source>its output is not UTF-8</source><translation>出力がUTF-8ではありません</translation></message>
<message><source>its output cannot be read: {}</source><translation>出力を読み取れません: {}</translation></message>
<message><source>its output has no end</source><translation>出力が終わりません</translation></message>
<message><source>{}, saying {}</source><translation>{}。メッセージ: {}</translation></message>
<message><source>{} crashed with signal {}</source><translation>{}がシグナル{}で異常終了しました</translation></message>
<message><source>{} ended with status {}</source><translation>{}がステータス{}で終了しました</translation></message>
<message><source>{} failed: {}</source><translation>{}が失敗しました: {}</translation></message>
<message><source>{} takes a sentence of 1 to {:,} characters.</source><translation>{}が扱えるのは1から{:,}文字の文です。</translation></message>
<message><source>{} made several sentences of this one.</source><translation>{}はこの文を複数の文に分けました。</translation></message>
<message><source>{} gives one analysis only. MeCab gives several.</source><translation>{}の解析結果は1通りだけです。MeCabなら複数得られます。</translation></message>
<message><source>Select words of 1 to {:,} characters.</source><translation>1から{:,}文字の範囲で語を選択してください。</translation></message>
<message><source>{}.</source><translation>{}。</translation></message>
<message><source>it gave no answer in {:g} seconds, and was stopped</source><translation>{:g}秒たっても応答がないため、停止しました</translation></message>
<message><source>it crashed</source><translation>異常終了しました</translation></message>
<message><source>line breaks and unusual spaces inside a word</source><translation>語の中の改行と特殊な空白</translation></message>
<message><source>A line break ends a sentence</source><translation>改行で文を区切る</translation></message>
<message><source>Lines are wrapped: a sentence may run on to the next</source><translation>折り返しあり（文が次の行に続くことがある）</translation></message>
<message><source>Each line is exactly one sentence</source><translation>1行がちょうど1文</translation></message>
<message><source>{}, line {}: these bytes are not {}. {}.</source><translation>{}の{}行目: このバイト列は{}ではありません。{}。</translation></message>
<message><source>{}, line {}: the control character U+{:04X} is not text.</source><translation>{}の{}行目: 制御文字U+{:04X}はテキストではありません。</translation></message>
<message><source>it added {}</source><translation>余分な{}を出力しました</translation></message>
<message><source>There is no encoding {}. Some are utf-8, cp932 and euc-kr.</source><translation>文字コード{}はありません。utf-8、cp932、euc-krなどが使えます。</translation></message>
<message><source>If the text has another encoding, name it (--encoding)</source><translation>別の文字コードのテキストなら、それを指定してください（--encoding）</translation></message>
<message><source>this sentence is longer than the limit of {:,} characters</source><translation>この文は上限の{:,}文字を超えています</translation></message>
<message><source>nothing</source><translation>なし</translation></message>
<message><source>it gave {} for {}</source><translation>{1}に対して{0}を出力しました</translation></message>
<message><source>it left out {}</source><translation>{}が出力から抜けています</translation></message>
<message><source>Japanese words, tags and readings</source><translation>日本語の語、タグ、読み</translation></message>
<message><source>Japanese words, tags, bunsetsu and dependencies</source><translation>日本語の語、タグ、文節、係り受け</translation></message>
<message><source>Japanese words, tags, bunsetsu, basic phrases and dependencies</source><translation>日本語の語、タグ、文節、基本句、係り受け</translation></message>
<message><source>words, tags and dependencies, as far as the model has them</source><translation>語、タグ、係り受け（モデルが対応する範囲）</translation></message>
<message><source>Korean morphemes and tags</source><translation>韓国語の形態素とタグ</translation></message>
<message><source>Juman++ and KNP</source><translation>Juman++とKNP</translation></message>
<message><source>{} is not installed. Install it with: {} -m pip install "corpusgui[{}]"</source><translation>{}がインストールされていません。次のコマンドでインストールしてください: {} -m pip install "corpusgui[{}]"</translation></message>
<message><source>The spaCy model {} is not installed. Install it with: {} -m spacy download {}</source><translation>spaCyのモデル{}がインストールされていません。次のコマンドでインストールしてください: {} -m spacy download {}</translation></message>
<message><source>The program {} was not found. Install it for UTF-8, and put its folder on PATH.{}</source><translation>プログラム{}が見つかりません。UTF-8用にインストールし、そのフォルダーをPATHに加えてください。{}</translation></message>
<message><source>There is no analyser {}. Choose one of {} or spacy:MODEL.</source><translation>解析器{}はありません。{}またはspacy:MODELから選んでください。</translation></message>
<message><source>{} is not part of the desktop app. See Installing in the manual.</source><translation>{}はデスクトップアプリには含まれていません。マニュアルの「Installing」を参照してください。</translation></message>
<message><source> Debian and Ubuntu have it: apt install {}</source><translation>DebianとUbuntuでは次のコマンドで入ります: apt install {}</translation></message>
<message><source>sentence ids</source><translation>文ID</translation></message>
<message><source>MISC, which records the white space and line breaks</source><translation>空白と改行を記録するMISC</translation></message>
<message><source>Lines are {}, and the timeout is a number of seconds above 0.</source><translation>行の扱いは{}で、制限時間は0より大きい秒数です。</translation></message>
<message><source>There is no .txt file in {}.</source><translation>{}に.txtファイルがありません。</translation></message>
<message><source>{} is the text itself. Give the corpus another name.</source><translation>{}は元のテキスト自体です。コーパスには別の名前を付けてください。</translation></message>
<message><source>{} exists, and may hold corrections. Give another name, or use --force.</source><translation>{}はすでにあり、修正が含まれているかもしれません。別の名前にするか、--forceを使ってください。</translation></message>
<message><source>There is no text to analyse.</source><translation>解析するテキストがありません。</translation></message>
<message><source>Analysing with {}</source><translation>{}で解析中</translation></message>
<message><source>{}, from line {}</source><translation>{}の{}行目以降</translation></message>
<message><source>Reading the text</source><translation>テキストを読み込み中</translation></message>
<message><source>{}: {} Nothing was written.</source><translation>{}: {}何も書き出していません。</translation></message>
<message><source>Take {}: {}</source><translation>{}を採用: {}</translation></message>
<message><source>{:,} of {} differs</source><translation>{1}のうち{0:,}文が異なります</translation></message>
<message><source>{:,} of {} differ</source><translation>{1}のうち{0:,}文が異なります</translation></message>
<message><source>{:,} only in {}</source><translation>{1}だけにある文は{0:,}文です</translation></message>
<message><source>This includes unsaved edits to {}.</source><translation>{}への未保存の編集を含みます。</translation></message>
<message><source>Reading {}</source><translation>{}を読み込み中</translation></message>
<message><source>Only one version has {}, which is not listed as a difference.</source><translation>{}は片方の版にしかないため、相違としては挙げていません。</translation></message>
<message><source>Comparing</source><translation>比較中</translation></message>
<message><source>{:,} sentences</source><translation>{:,}文</translation></message>
<message><source>The files have changed outside since they were compared. Compare them again.</source><translation>比較した後にファイルが外部で変更されました。もう一度比較してください。</translation></message>
<message><source>Settle a conflict</source><translation>競合の解決</translation></message>
<message><source>This difference cannot be taken by itself. Take the whole sentence, or edit it.</source><translation>この相違だけを採用することはできません。文全体を採用するか、編集してください。</translation></message>
<message><source>Take {}</source><translation>{}を採用</translation></message>
<message><source>saved</source><translation>保存済み</translation></message>
<message><source>unsaved</source><translation>未保存</translation></message>
<message><source>, </source><translation>、</translation></message>
<message><source>{} of {} ({})</source><translation>{0} → {1} ({2})</translation></message>
<message><source>The tokens of this sentence cannot be made those of the other version.</source><translation>この文のトークンを、もう一方の版に合わせることはできません。</translation></message>
<message><source>none</source><translation>なし</translation></message>
<message><source>Learning from the checked sentences</source><translation>確認済みの文から学習中</translation></message>
<message><source>The {} model is {:.0%} sure that this word has no {}.</source><translation>{}モデルは、確信度{:.0%}で、この語には{}がないと判断しています。</translation></message>
<message><source>The {} model is {:.0%} sure that {} is {} here.</source><translation>{}モデルは、確信度{:.0%}で、ここの{}は{}だと判断しています。</translation></message>
<message><source>The {} model is {:.0%} sure of {}.</source><translation>{}モデルは、確信度{:.0%}で、{}と判断しています。</translation></message>
<message><source>The {} model is {:.0%} sure that there is no {} {}.</source><translation>{}モデルは、確信度{:.0%}で、{}の{}はないと判断しています。</translation></message>
<message><source>A confidence is a number from 0 to 1.</source><translation>確信度は0から1までの数です。</translation></message>
<message><source>The {}s here are not those that the model saw.</source><translation>ここの{}は、モデルが見たときのものと異なります。</translation></message>
<message><source>uncertainty</source><translation>不確かさ</translation></message>
<message><source>tokens</source><translation>トークン</translation></message>
<message><source>document</source><translation>文書</translation></message>
<message><source>sentence</source><translation>文</translation></message>
<message><source>text</source><translation>テキスト</translation></message>
<message><source>Least sure</source><translation>確信度の低い文</translation></message>
<message><source>Features cannot be exported for {}. Choose one of {}.</source><translation>{}向けには素性をエクスポートできません。{}から選んでください。</translation></message>
<message><source>Only libsvm's features have numbers that another export could keep.</source><translation>別のエクスポートに引き継げる番号を持つのは、libsvmの素性だけです。</translation></message>
<message><source>Cannot read {}: {}.</source><translation>{}を読み込めません: {}。</translation></message>
<message><source>{}, line {}: expected the number {}, a tab and a new name.</source><translation>{}の{}行目: 番号{}、タブ、新しい名前の順に書く必要があります。</translation></message>
<message><source>Exporting</source><translation>エクスポート中</translation></message>
<message><source>it is not UTF-8</source><translation>UTF-8ではありません</translation></message>
<message><source>Training</source><translation>訓練中</translation></message>
<message><source>training</source><translation>学習</translation></message>
<message><source>maximum-entropy</source><translation>最大エントロピー</translation></message>
<message><source>{} model of {}, from {} in {}</source><translation>{1}の{0}モデル（{3}の{2}から学習）</translation></message>
<message><source>kind and learner</source><translation>種類と学習器</translation></message>
<message><source>target and labels</source><translation>対象とラベル</translation></message>
<message><source>rare values</source><translation>低頻度の値</translation></message>
<message><source>{} is from another version of corpusgui.</source><translation>{}は別のバージョンのcorpusguiで作られたものです。</translation></message>
<message><source>{} is not a corpusgui model.</source><translation>{}はcorpusguiのモデルではありません。</translation></message>
<message><source>{} is damaged: it was cut short or changed. Train the model again.</source><translation>{}は途中で切れたか変更されて壊れています。モデルを学習し直してください。</translation></message>
<message><source>its {} are not as a model has them</source><translation>{}がモデルの形式に合いません</translation></message>
<message><source>{} is damaged: its line ends were converted. A model is a binary file.</source><translation>{}は改行コードが変換されて壊れています。モデルはバイナリファイルです。</translation></message>
<message><source>its description cannot be read</source><translation>モデルの記述を読み取れません</translation></message>
<message><source>{} is not a valid model: {}.</source><translation>{}は正しいモデルではありません: {}。</translation></message>
<message><source>The words are what a model learns from.</source><translation>表層形は、モデルが学習の手がかりにするものです。</translation></message>
<message><source>Heads need a parser, and this is a tagger.</source><translation>係り先の推定には構文解析器が必要ですが、これはタグ付け器です。</translation></message>
<message><source>{} Choose another attribute.</source><translation>{}別の属性を選んでください。</translation></message>
<message><source>Labels choose among chunks or spans, and {} is a token attribute.</source><translation>ラベルはチャンクやスパンを選ぶためのものですが、{}はトークンの属性です。</translation></message>
<message><source>A model cannot learn {} from {} itself.</source><translation>{}を{}自体から学習することはできません。</translation></message>
<message><source>Precision {:.2f}, recall {:.2f}, F1 {:.2f}</source><translation>適合率{:.2f}、再現率{:.2f}、F1値{:.2f}</translation></message>
<message><source>{0} on {1}</source><translation>{0}（{1}で評価）</translation></message>
<message><source>A model sees at most {} attributes beside the words.</source><translation>モデルが表層形のほかに使える属性は{}個までです。</translation></message>
<message><source>These sentences have {:,} tokens, and a model learns from at most {:,}. Choose a subcorpus, or the checked sentences.</source><translation>これらの文は{:,}トークンありますが、学習に使えるのは{:,}トークンまでです。サブコーパスか確認済みの文を選んでください。</translation></message>
<message><source>There is no learner {}. Choose one of {}.</source><translation>学習器{}はありません。{}から選んでください。</translation></message>
<message><source>From 0 to 50 per cent of the sentences can be held out.</source><translation>評価用に取り分けられるのは、文の0%から50%までです。</translation></message>
<message><source>Training without the held-out sentences</source><translation>評価用の文を除いて学習中</translation></message>
<message><source>This model needs the attribute {}, which the corpus does not have.</source><translation>このモデルには属性{}が必要ですが、コーパスにありません。</translation></message>
<message><source>Applying the model</source><translation>モデルを適用中</translation></message>
<message><source>{} with a label</source><translation>ラベル付きの{}</translation></message>
<message><source>None of the checked sentences has {}.</source><translation>確認済みの文のどれにも{}がありません。</translation></message>
<message><source>None of the chosen sentences has {}.</source><translation>選んだ文のどれにも{}がありません。</translation></message>
<message><source>There are no checked sentences there.</source><translation>その範囲には確認済みの文がありません。</translation></message>
<message><source>There are no sentences there.</source><translation>その範囲には文がありません。</translation></message>
<message><source>There are no checked sentences yet.</source><translation>確認済みの文がまだありません。</translation></message>
<message><source>There are no sentences yet.</source><translation>文がまだありません。</translation></message>
<message><source>{} with these labels</source><translation>これらのラベルの{}</translation></message>
<message><source>{} to settle.</source><translation>{}が未解決です。</translation></message>
<message><source>theirs</source><translation>相手側</translation></message>
<message><source>{:,} conflicts</source><translation>{:,}件の競合</translation></message>
<message><source>Cannot run git: {}.</source><translation>gitを実行できません: {}。</translation></message>
<message><source>Git says: {}</source><translation>gitのメッセージ: {}</translation></message>
<message><source>ours</source><translation>自分側</translation></message>
<message><source>{} is unmerged too, but is not read as part of this corpus.</source><translation>{}も未マージですが、このコーパスの一部としては読み込まれていません。</translation></message>
<message><source>Git lists no file of this corpus as unmerged.</source><translation>このコーパスには、gitで未マージになっているファイルがありません。</translation></message>
<message><source>Take {}: the metadata of {}</source><translation>{}を採用: {}のメタデータ</translation></message>
<message><source>One side has removed {}. Settle that with git add or git rm.</source><translation>一方が{}を削除しています。git addかgit rmで解決してください。</translation></message>
<message><source>This markup is neither a sentence nor a document's metadata. Change it in a text editor.</source><translation>このマークアップは文でも文書のメタデータでもありません。テキストエディターで変更してください。</translation></message>
<message><source>{}, line {}: {}.</source><translation>{}の{}行目: {}。</translation></message>
<message><source>outside the annotation</source><translation>アノテーション以外の部分</translation></message>
<message><source>ours has {} where theirs has {}</source><translation>自分側は{}、相手側は{}です</translation></message>
<message><source>line {}: {}</source><translation>{}行目: {}</translation></message>
<message><source>the merged file</source><translation>マージ後のファイル</translation></message>
<message><source>line {}, sentence {}: {}</source><translation>{}行目、文{}: {}</translation></message>
<message><source>These are not versions of one file: {}.</source><translation>これらは同じファイルの版ではありません: {}。</translation></message>
<message><source>One side has changed the encoding of the file. Make that change on the other side too.</source><translation>一方がファイルの文字コードを変更しています。もう一方も同じように変更してください。</translation></message>
<message><source>the file is in no known format, and {}</source><translation>ファイルの形式が不明で、{}</translation></message>
<message><source>the markup of the two sides does not fit together</source><translation>両側のマークアップが両立しません</translation></message>
<message><source>both sides have changed which sentences lie between the same lines of markup</source><translation>同じマークアップ行の間にある文の構成を、両側が変更しています</translation></message>
<message><source>the sentences would not read back.</source><translation>文を正しく読み戻せなくなります。</translation></message>
<message><source>{} is {}</source><translation>{}は{}</translation></message>
<message><source>{} is in no known format</source><translation>{}は形式が不明</translation></message>
<message><source>Merging</source><translation>マージ中</translation></message>
<message><source>the changes do not fit together: {}</source><translation>変更どうしが両立しません: {}</translation></message>
<message><source>both sides have given a sentence the id {}</source><translation>両側がそれぞれ文にID{}を付けています</translation></message>
<message><source>Set lemmas</source><translation>見出し語の設定</translation></message>
<message><source>Set segmentations</source><translation>形態素区切りの設定</translation></message>
<message><source>Split tokens</source><translation>トークンの分割</translation></message>
<message><source>{} from paradigms</source><translation>パラダイムによる{}</translation></message>
<message><source>This corpus has no lemmas to check.</source><translation>このコーパスには検査する見出し語がありません。</translation></message>
<message><source>{}, and {:.0%} of {} with {} share a lemma with their paradigm.</source><translation>{0}。{3}の付く{2}の{1:.0%}は、同じパラダイムの語と見出し語が共通です。</translation></message>
<message><source>Finding the words</source><translation>語を探索中</translation></message>
<message><source>Cannot apply paradigms as {}. Choose one of {}.</source><translation>パラダイムを{}としては適用できません。{}から選んでください。</translation></message>
<message><source>A segmentation cannot take the place of {}. Name another attribute.</source><translation>{}を形態素区切りで置き換えることはできません。別の属性を指定してください。</translation></message>
<message><source>the forms</source><translation>語形</translation></message>
<message><source>the {} forms</source><translation>{}の語形</translation></message>
<message><source>{} has the lemma {}</source><translation>{}の見出し語は{}です</translation></message>
<message><source>{} have the lemma {}</source><translation>{}の見出し語は{}です</translation></message>
<message><source>Learning affixes</source><translation>接辞を学習中</translation></message>
<message><source>Cutting words</source><translation>語を分割中</translation></message>
<message><source>[{}] holds the lists accepted and rejected, such as rejected = ["er"]</source><translation>[{}]には、rejected = ["er"]のように、acceptedとrejectedのリストを書きます</translation></message>
<message><source>This is the likeliest way to make the word.</source><translation>この語の成り立ちとして最も確からしい分割です。</translation></message>
<message><source>The stem takes the suffixes that are associated with this one.</source><translation>この語幹は、この接尾辞と関連の強い接尾辞も取ります。</translation></message>
<message><source>You accepted this suffix, or a paradigm that has it.</source><translation>この接尾辞か、それを含むパラダイムを採用済みです。</translation></message>
<message><source>Every other form of the stem replaces this ending.</source><translation>この語幹のほかの語形は、すべてこの語尾を置き換えています。</translation></message>
<message><source>No other form of the stem occurs, but this ending is a suffix in most words that have it.</source><translation>この語幹のほかの語形は出現しませんが、この語尾は、それを持つ語の大半で接尾辞です。</translation></message>
<message><source>It takes the same suffixes as the shorter word, so it heads a paradigm of its own.</source><translation>短いほうの語と同じ接尾辞を取るため、独立したパラダイムの語幹になります。</translation></message>
<message><source>The related forms are missing, which nearly every other stem of the suffix has.</source><translation>この接尾辞のほかの語幹のほぼすべてにある関連語形が、この語幹にはありません。</translation></message>
<message><source>No split has enough support.</source><translation>十分な根拠のある分割がありません。</translation></message>
<message><source>it passes, but with less support</source><translation>条件は満たしますが、根拠がより弱い分割です</translation></message>
<message><source>low association</source><translation>関連が弱い分割です</translation></message>
<message><source>related forms are missing</source><translation>関連語形がありません</translation></message>
<message><source>suffix</source><translation>接尾辞</translation></message>
<message><source>prefix</source><translation>接頭辞</translation></message>
<message><source>compound</source><translation>複合語</translation></message>
<message><source> Words with this stem: {}.</source><translation>この語幹を持つ語: {}。</translation></message>
<message><source>{} is not among the words that were learned from.</source><translation>{}は、学習に使った語に含まれていません。</translation></message>
<message><source>you rejected this suffix.</source><translation>この接尾辞は却下済みです。</translation></message>
<message><source>you rejected the paradigm that this would make.</source><translation>これでできるパラダイムは却下済みです。</translation></message>
<message><source> No paradigm has this suffix.</source><translation>この接尾辞を持つパラダイムはありません。</translation></message>
<message><source> The suffix has {}.</source><translation>この接尾辞には{}があります。</translation></message>
<message><source>{} is not among the words that were learned from, which have at most {} letters.</source><translation>{}は、学習に使った語（{}文字まで）に含まれていません。</translation></message>
<message><source>{} = {}
A hyphen is a piece of its own.</source><translation>{} = {}
ハイフンは独立した要素です。</translation></message>
<message><source>

In brackets: how many stems take both endings.</source><translation>

括弧内は、両方の語尾を取る語幹の数です。</translation></message>
<message><source>{} is not split</source><translation>{}は分割されません</translation></message>
<message><source>, from {}</source><translation>（{}から）</translation></message>
<message><source> Found: {}.</source><translation>出現する語形: {}。</translation></message>
<message><source> Missing: {}.</source><translation>出現しない語形: {}。</translation></message>
<message><source>{:,} stems</source><translation>{:,}語幹</translation></message>
<message><source>• Not {}: {}</source><translation>• {}ではない理由: {}</translation></message>
<message><source>probability {:.0%}</source><translation>確率は{:.0%}です</translation></message>
<message><source>{}: {}.</source><translation>{}: {}。</translation></message>
<message><source>, before boundaries were adjusted</source><translation>（境界の調整前）</translation></message>
<message><source>Finding stems and suffixes</source><translation>語幹と接尾辞を探索中</translation></message>
<message><source>Refining paradigms</source><translation>パラダイムを改良中</translation></message>
<message><source>Placing boundaries</source><translation>境界を決定中</translation></message>
<message><source>{} is not text. If it is UTF-16, give --encoding utf-16-le.</source><translation>{}はテキストではありません。UTF-16なら--encoding utf-16-leを指定してください。</translation></message>
<message><source>Reading words</source><translation>語を読み込み中</translation></message>
<message><source>Found no paradigm in {}. One needs two stems that share two endings, as walk, walks, talk and talks do.</source><translation>{}からはパラダイムが見つかりませんでした。walk、walks、talk、talksのように、2つの語尾を共有する2つの語幹が必要です。</translation></message>
<message><source>There is no method {}. Choose {}.</source><translation>手法{}はありません。{}を選んでください。</translation></message>
<message><source>The distinct words have {:,} letters, and the limit is {:,}.</source><translation>異なり語の文字数の合計は{:,}で、上限の{:,}を超えています。</translation></message>
<message><source>There are no words to learn from.</source><translation>学習に使える語がありません。</translation></message>
<message><source>{:,} words</source><translation>{:,}語</translation></message>
<message><source>{:,} paradigms</source><translation>{:,}パラダイム</translation></message>
<message><source>Chunks</source><translation>チャンク</translation></message>
<message><source>Head</source><translation>係り先</translation></message>
<message><source>Tags</source><translation>タグ</translation></message>
<message><source>Tokens</source><translation>トークン</translation></message>
<message><source>It has been accepted already.</source><translation>すでに採用されています。</translation></message>
<message><source>It has been dismissed.</source><translation>却下されています。</translation></message>
<message><source>Its sentence is marked as checked.</source><translation>この文は確認済みです。</translation></message>
<message><source>Its sentence has changed since the suggestion was made.</source><translation>提案の後に文が変更されています。</translation></message>
<message><source>Accept {}</source><translation>{}を採用</translation></message>
<message><source>{}, {:,} times</source><translation>{}（{:,}件）</translation></message>
<message><source>the root</source><translation>ルート</translation></message>
<message><source>{:,} suggestions</source><translation>{:,}件の提案</translation></message>
<message><source>{} has no place for {}. End the name in .xml or {}.</source><translation>{}では{}を保存できません。名前の末尾を.xmlか{}にしてください。</translation></message>
<message><source>the {}</source><translation>{}</translation></message>
<message><source>phrases</source><translation>句</translation></message>
<message><source>the gaps between chunks (each is a chunk)</source><translation>チャンク間の隙間（それぞれをチャンクにします）</translation></message>
<message><source>the names of the rules (.xml keeps them)</source><translation>規則の名前（.xmlなら残せます）</translation></message>
<message><source>chunk layer “{}”</source><translation>チャンク層「{}」</translation></message>
<message><source>There is no rule {}.</source><translation>規則{}はありません。</translation></message>
<message><source>This corpus is too small to learn from: it has the {} in {}</source><translation>このコーパスは学習には小さすぎます。{}があるのは{}です</translation></message>
<message><source>The precision is in per cent, from 1 to 100.</source><translation>適合率は1から100までの百分率です。</translation></message>
<message><source>Reading the sentences</source><translation>文を読み込み中</translation></message>
<message><source>{}, and at least {} are needed.</source><translation>{}。{}文以上必要です。</translation></message>
<message><source>Learning rules</source><translation>規則を学習中</translation></message>
<message><source>{}, and no rule is precise enough there.</source><translation>{}。十分に適合率の高い規則が得られません。</translation></message>
<message><source>The grammar</source><translation>文法</translation></message>
<message><source>A tag, label or word is expected, not {}. Put one with marks in double quotes.</source><translation>{}ではなく、タグ、ラベル、語のいずれかが必要です。記号を含むものは二重引用符で囲んでください。</translation></message>
<message><source>{} has been edited, or is not a grammar. Choose another name, or use --force.</source><translation>{}は編集されているか、文法ではありません。別の名前にするか、--forceを使ってください。</translation></message>
<message><source>{}, line {}: This is not a grammar, which starts with “{} {}”.</source><translation>{}の{}行目: 文法ではありません。文法は「{} {}」で始まります。</translation></message>
<message><source>{}, line {}: This corpusgui reads format {}, not {}.</source><translation>{}の{}行目: このcorpusguiが読めるのは形式{}で、{}は読めません。</translation></message>
<message><source>{}, line {}: A line such as “layer phrases” is missing.</source><translation>{}の{}行目: 「layer phrases」のような行がありません。</translation></message>
<message><source>Write “{}” and one attribute, such as xpos.</source><translation>「{}」に続けて、xposなどの属性を1つ書いてください。</translation></message>
<message><source>A rule starts with its name and a colon, as in “np1: [NP DT NN]”.</source><translation>規則は「np1: [NP DT NN]」のように、名前とコロンで始めます。</translation></message>
<message><source>A ] is missing.</source><translation>]がありません。</translation></message>
<message><source>Conditions are joined by “and”, not {}.</source><translation>条件は{}ではなく「and」でつなぎます。</translation></message>
<message><source>After ; come the figures, as in “support 120 precision 97.5”.</source><translation>;の後には、「support 120 precision 97.5」のように数値を書きます。</translation></message>
<message><source>{}, line {}: This is not UTF-8. Save the grammar as UTF-8.</source><translation>{}の{}行目: UTF-8ではありません。文法はUTF-8で保存してください。</translation></message>
<message><source>Write “layer chunks NAME”, “layer phrases” or “layer dependencies”.</source><translation>「layer chunks 名前」「layer phrases」「layer dependencies」のいずれかを書いてください。</translation></message>
<message><source>A link rule has two tags, -&gt; and one of {}.</source><translation>連結規則には、2つのタグ、-&gt;、そして{}のいずれかを書きます。</translation></message>
<message><source>One pair of brackets must hold the whole pattern, as in [NP DT NN].</source><translation>[NP DT NN]のように、パターン全体を1組の角括弧で囲んでください。</translation></message>
<message><source>Write “{} in {{…}}” or “{} not in {{…}}”.</source><translation>「{} in {{…}}」か「{} not in {{…}}」と書いてください。</translation></message>
<message><source>{} needs {} in its braces.</source><translation>{}の波括弧の中には{}が必要です。</translation></message>
<message><source>{}, line {}: {}</source><translation>{}の{}行目: {}</translation></message>
<message><source>A pattern has at most {} tags.</source><translation>パターンのタグは{}個までです。</translation></message>
<message><source>Only the outermost label can have ~.</source><translation>~を付けられるのは最も外側のラベルだけです。</translation></message>
<message><source>There is no feature {}. Join one of {} to one of {}, as in R1.tag.</source><translation>素性{}はありません。R1.tagのように、{}のいずれかと{}のいずれかをつないでください。</translation></message>
<message><source>A } is missing.</source><translation>}がありません。</translation></message>
<message><source>Write “level” or “level repeat”.</source><translation>「level」か「level repeat」と書いてください。</translation></message>
<message><source>{} goes before the one tag that ends the run, as in [NP {} NN].</source><translation>{}は、[NP {} NN]のように、並びの最後のタグの前に置きます。</translation></message>
<message><source>This ] closes nothing.</source><translation>この]に対応する[がありません。</translation></message>
<message><source>The bracket {} has a label but no tags.</source><translation>角括弧{}には、ラベルだけでタグがありません。</translation></message>
<message><source>Line {} already has a rule {}.</source><translation>{}行目にすでに規則{}があります。</translation></message>
<message><source>A chunk cannot hold another. Use one pair of brackets.</source><translation>チャンクは入れ子にできません。角括弧は1組だけにしてください。</translation></message>
<message><source>Every bracket must hold all the parts of varying length, and one that is not optional.</source><translation>どの角括弧にも、可変長の部分すべてと、省略できない部分を1つ含める必要があります。</translation></message>
<message><source>a value</source><translation>値</translation></message>
<message><source>Parsing</source><translation>構文解析中</translation></message>
<message><source>The rules read the attribute {}, and this corpus has none of the tags they name.</source><translation>規則は属性{}を参照しますが、このコーパスには規則に出てくるタグが1つもありません。</translation></message>
<message><source>This corpus has no {} to score against.</source><translation>このコーパスには、評価の正解にする{}がありません。</translation></message>
<message><source>Rule {}: {}, precision {:.1f}%</source><translation>規則{}: {}、適合率{:.1f}%</translation></message>
<message><source>That phrase is there already.</source><translation>その句はすでにあります。</translation></message>
<message><source>The words around this phrase depend on it. Correct the arcs by hand.</source><translation>この句には周囲の語が係っています。アークは手作業で修正してください。</translation></message>
<message><source>The layer must be chunks, phrases or dependencies, not {}.</source><translation>層はchunks、phrases、dependenciesのいずれかです。{}は使えません。</translation></message>
<message><source> It has {}.</source><translation>あるのは{}です。</translation></message>
<message><source>This corpus has no {} to learn from.{}</source><translation>このコーパスには、学習に使う{}がありません。{}</translation></message>
<message><source>Rules are learned from part-of-speech tags, and this corpus has none.</source><translation>規則は品詞タグから学習しますが、このコーパスには品詞タグがありません。</translation></message>
<message><source>chunks, phrases or dependencies</source><translation>チャンク、句、係り受け</translation></message>
<message><source>metric</source><translation>指標</translation></message>
<message><source>precision</source><translation>適合率</translation></message>
<message><source>recall</source><translation>再現率</translation></message>
<message><source>f1</source><translation>F1</translation></message>
<message><source>accuracy</source><translation>正解率</translation></message>
<message><source>kappa</source><translation>κ係数</translation></message>
<message><source>correct</source><translation>一致数</translation></message>
<message><source>first</source><translation>第1の版</translation></message>
<message><source>second</source><translation>第2の版</translation></message>
<message><source>It is the text itself</source><translation>テキストそのものだからです</translation></message>
<message><source>It is a graph</source><translation>グラフだからです</translation></message>
<message><source>Name one of its features</source><translation>その中の素性を1つ指定してください</translation></message>
<message><source>The number of suspects to list must be at least 1.</source><translation>一覧に出す誤り候補の数は1以上にしてください。</translation></message>
<message><source>Looking for errors in {}</source><translation>{}の誤りを探索中</translation></message>
<message><source>Cannot look for errors in {}. {}.</source><translation>{}の誤りは探せません。{}。</translation></message>
<message><source>No token of this corpus has a value for {}.</source><translation>このコーパスには{}の値を持つトークンがありません。</translation></message>
<message><source>{} has over a million different values, which is too many to compare.</source><translation>{}は値が100万種類を超えていて、比較できません。</translation></message>
<message><source>The chunks of this sentence have been removed.</source><translation>この文のチャンクは削除されています。</translation></message>
<message><source>The chunks of this sentence have changed.</source><translation>この文のチャンクは変更されています。</translation></message>
<message><source>at the end of a sentence</source><translation>文末</translation></message>
<message><source>at the start of a sentence</source><translation>文頭</translation></message>
<message><source>with no dependent before it</source><translation>前方に係り元なし</translation></message>
<message><source>with no dependent after it</source><translation>後方に係り元なし</translation></message>
<message><source>after {1}</source><translation>{1}の直後</translation></message>
<message><source>before {1}</source><translation>{1}の直前</translation></message>
<message><source>after {0}</source><translation>{0}の直後</translation></message>
<message><source>before {0}</source><translation>{0}の直前</translation></message>
<message><source>with the same kinds of dependent</source><translation>係り元の種類が同じ</translation></message>
<message><source>with no dependents</source><translation>係り元なし</translation></message>
<message><source>with its head to the left</source><translation>係り先が左</translation></message>
<message><source>with its head to the right</source><translation>係り先が右</translation></message>
<message><source>with the relation {0}</source><translation>関係が{0}</translation></message>
<message><source>under {1}</source><translation>係り先が{1}</translation></message>
<message><source>at the root</source><translation>ルート</translation></message>
<message><source>under {0}</source><translation>係り先が{0}</translation></message>
<message><source>with {1} as its first dependent</source><translation>最初の係り元が{1}</translation></message>
<message><source>with {1} as its last dependent</source><translation>最後の係り元が{1}</translation></message>
<message><source>with {1} as the next dependent</source><translation>次の係り元が{1}</translation></message>
<message><source>with no {}</source><translation>{}なし</translation></message>
<message><source>with the {} {}</source><translation>{}が{}</translation></message>
<message><source>tagged {0}</source><translation>タグが{0}</translation></message>
<message><source>ending in {1}</source><translation>末尾が{1}</translation></message>
<message><source>Universal Dependencies does not allow {} with the relation {}.</source><translation>Universal Dependenciesでは、{}に関係{}は認められていません。</translation></message>
<message><source>Universal Dependencies gives a split word's tag to its first part, and X to the others.</source><translation>Universal Dependenciesでは、分割された語の品詞は最初の部分に付け、残りの部分はXとします。</translation></message>
<message><source>begins a chunk</source><translation>チャンクの先頭</translation></message>
<message><source>continues a chunk</source><translation>チャンクの途中</translation></message>
<message><source>is in no chunk</source><translation>チャンクの外</translation></message>
<message><source>has no {}</source><translation>{}なし</translation></message>
<message><source>has {}</source><translation>{}あり</translation></message>
<message><source>is {}</source><translation>{}</translation></message>
<message><source>has a lemma like {}</source><translation>見出し語が{}型</translation></message>
<message><source>one like {}</source><translation>{}型</translation></message>
<message><source>lacks {}</source><translation>{}なし</translation></message>
<message><source>beginning with {1}</source><translation>最初の語が{1}</translation></message>
<message><source>with {0} as its first tag</source><translation>最初のタグが{0}</translation></message>
<message><source>with the lemma {1}</source><translation>見出し語が{1}</translation></message>
<message><source>ending with {1}</source><translation>最後の語が{1}</translation></message>
<message><source>with {0} as its last tag</source><translation>最後のタグが{0}</translation></message>
<message><source>The model gives the proposal {:.0%}, and the present value {:.0%}.</source><translation>モデルによる確率は、提案が{:.0%}、現在の値が{:.0%}です。</translation></message>
<message><source>a {}</source><translation>{}</translation></message>
<message><source>{} ({})</source><translation>{}（{}）</translation></message>
<message><source>{:,.0f} times</source><translation>{:,.0f}回</translation></message>
<message><source>{:,.0f} of {:,.0f}</source><translation>{1:,.0f}回中{0:,.0f}回</translation></message>
<message><source>With the relation {}, a word tagged like {} takes a head tagged and placed like {} in {} chances, and one like {} in {}.</source><translation>関係が{0}のとき、{1}と同じタグの語は、タグと位置が{2}と同様の語には{3}、{4}と同様の語には{5}係っています。</translation></message>
<message><source>{} {} {}, and {} {}.</source><translation>{}は、{}の例が{}、{}の例が{}あります。</translation></message>
<message><source>{} {} {}, and never {}.</source><translation>{}は、{}の例が{}あり、{}の例はありません。</translation></message>
<message><source>Elsewhere, {} depends on {} in {} chances, and on {} in {}.</source><translation>ほかの箇所では、{}は{}に{}、{}に{}係っています。</translation></message>
<message><source>Elsewhere, {}</source><translation>ほかの箇所では、{}</translation></message>
<message><source>once</source><translation>1回</translation></message>
<message><source>twice</source><translation>2回</translation></message>
<message><source>Cannot write {}: {}.</source><translation>{}に書き込めません: {}。</translation></message>
<message><source>This corpus is closed.</source><translation>このコーパスは閉じられています。</translation></message>
<message><source>{} was changed by another program.</source><translation>{}はほかのプログラムによって変更されました。</translation></message>
<message><source>Cancelled.</source><translation>キャンセルしました。</translation></message>
<message><source>it is read-only</source><translation>読み取り専用です</translation></message>
<message><source>it is a folder</source><translation>フォルダーです</translation></message>
<message><source>there is no such folder</source><translation>そのフォルダーはありません</translation></message>
<message><source>Waiting for another corpusgui to finish indexing</source><translation>別のcorpusguiの索引作成を待機中</translation></message>
<message><source>These messages are in English.</source><translation>メッセージは日本語です。</translation></message>
<message><source>{} must be a table, written [{}]</source><translation>{}は[{}]と書くテーブルにしてください</translation></message>
<message><source>{} is not UTF-8.</source><translation>{}はUTF-8ではありません。</translation></message>
<message><source>“{}”</source><translation>「{}」</translation></message>
<message><source>There is no attribute {}. Did you mean {}?</source><translation>属性{}はありません。{}のことですか？</translation></message>
<message><source>{} and {:,} more</source><translation>{}ほか{:,}件</translation></message>
<message><source>There is no attribute {}.</source><translation>属性{}はありません。</translation></message>
<message><source>word</source><translation>語</translation></message>
<message><source>token</source><translation>トークン</translation></message>
<message><source>comment</source><translation>コメント</translation></message>
<message><source>note</source><translation>メモ</translation></message>
<message><source>chunk</source><translation>チャンク</translation></message>
<message><source>chunks</source><translation>チャンク</translation></message>
<message><source>content head</source><translation>主辞</translation></message>
<message><source>function head</source><translation>機能語の主辞</translation></message>
<message><source>chunk head</source><translation>チャンクの係り先</translation></message>
<message><source>arc</source><translation>アーク</translation></message>
<message><source>chunk arc</source><translation>チャンク間のアーク</translation></message>
<message><source>multiword</source><translation>複合トークン</translation></message>
<message><source>empty node</source><translation>空ノード</translation></message>
<message><source>checked</source><translation>確認済み</translation></message>
<message><source>dependencies</source><translation>係り受け</translation></message>
<message><source>dependency</source><translation>係り受け</translation></message>
<message><source>sentences</source><translation>文</translation></message>
<message><source>span</source><translation>スパン</translation></message>
<message><source>link</source><translation>リンク</translation></message>
<message><source>group</source><translation>グループ</translation></message>
<message><source>phrase</source><translation>句</translation></message>
<message><source>value</source><translation>値</translation></message>
<message><source>relation</source><translation>関係</translation></message>
<message><source>{} and {}</source><translation>{}と{}</translation></message>
<message><source>{} or {}</source><translation>{}または{}</translation></message>
<message><source>Cannot make the workspace {}: {}. Set CORPUSGUI_HOME to a writable folder.</source><translation>ワークスペース{}を作成できません: {}。CORPUSGUI_HOMEに書き込み可能なフォルダーを指定してください。</translation></message>
<message><source>A name cannot be empty.</source><translation>名前を空にはできません。</translation></message>
<message><source>{} is not of version {}. Upgrade corpusgui to use it.</source><translation>{}はバージョン{}ではありません。使うにはcorpusguiを更新してください。</translation></message>
<message><source>Cannot read the subcorpora and searches in {}: {}.</source><translation>{}のサブコーパスと検索を読み込めません: {}。</translation></message>
<message><source>Nothing is called {}.</source><translation>{}という名前のものはありません。</translation></message>
<message><source>Cannot write the index in {}: {}.</source><translation>{}に索引を書き込めません: {}。</translation></message>
<message><source>{} (the file is left out)</source><translation>{}（このファイルは除外されます）</translation></message>
<message><source>Checking</source><translation>検査中</translation></message>
<message><source>in the rule {}, at character {}</source><translation>規則{}の{}文字目</translation></message>
<message><source>{} in [{}] must be a list, written {} = ["one", "other"]</source><translation>[{1}]の{0}は、{2} = ["one", "other"]のようなリストにしてください</translation></message>
<message><source>[checks] has no setting {}, only ignore and one_root</source><translation>[checks]に設定{}はありません。使えるのはignoreとone_rootだけです</translation></message>
<message><source>there is no check {} to ignore. They are {}</source><translation>無視する検査に{}は指定できません。検査は{}です</translation></message>
<message><source>one_root in [checks] must be true or false</source><translation>[checks]のone_rootはtrueかfalseにしてください</translation></message>
<message><source>the rule {} must be a query in quotes</source><translation>規則{}は引用符で囲んだクエリにしてください</translation></message>
<message><source>file</source><translation>ファイル</translation></message>
<message><source>line</source><translation>行</translation></message>
<message><source>kind</source><translation>種類</translation></message>
<message><source>cause</source><translation>原因</translation></message>
<message><source>A tag set is not used. {}</source><translation>使われていないタグセットがあります。{}</translation></message>
<message><source>{0} in {1}</source><translation>{1}に{0}</translation></message>
<message><source>No problems</source><translation>問題なし</translation></message>
<message><source>{}, {}</source><translation>{}、{}</translation></message>
<message><source>{}; the file is left out</source><translation>{}。このファイルは除外されます</translation></message>
<message><source>{:,} problems</source><translation>{:,}件の問題</translation></message>
<message><source>{:,} hints</source><translation>{:,}件のヒント</translation></message>
<message><source>this file</source><translation>このファイル</translation></message>
<message><source>{:,} files</source><translation>{:,}ファイル</translation></message>
<message><source>the id {} was already used in {}</source><translation>ID{}は{}ですでに使われています</translation></message>
<message><source>Note {}</source><translation>メモ{}</translation></message>
<message><source>Remove a note</source><translation>メモの削除</translation></message>
<message><source>Mark {} as checked</source><translation>{}を確認済みにする</translation></message>
<message><source>Mark {} as not checked</source><translation>{}を未確認に戻す</translation></message>
<message><source>Edit</source><translation>編集</translation></message>
<message><source>A note can hold only text.</source><translation>メモに書けるのはテキストだけです。</translation></message>
<message><source>Only CoNLL-U and the native XML have a place for whole enhanced graphs.</source><translation>拡張係り受けのグラフ全体を保存できるのは、CoNLL-UとネイティブXMLだけです。</translation></message>
<message><source>Fill in the enhanced graphs</source><translation>拡張係り受けを補完</translation></message>
<message><source> The other edits were saved.</source><translation>そのほかの編集は保存しました。</translation></message>
<message><source>{} changed both here and outside, in {}.</source><translation>{1}の{0}が、ここと外部の両方で変更されています。</translation></message>
<message><source>{} is a journal of version {}. Upgrade corpusgui to use it.</source><translation>{}はバージョン{}のジャーナルです。使うにはcorpusguiを更新してください。</translation></message>
<message><source>Cannot use the journal {}: {}.</source><translation>ジャーナル{}を使えません: {}。</translation></message>
<message><source>this is not {}. Set the dictionary's encoding; IPADIC's is euc-jp.</source><translation>{}ではありません。辞書の文字コードを指定してください。IPADICはeuc-jpです。</translation></message>
<message><source>The dictionary {} has {}.{}</source><translation>辞書{}には{}あります。{}</translation></message>
<message><source>Indexing the dictionary</source><translation>辞書の索引を作成中</translation></message>
<message><source> {} left out, as at {}</source><translation>{}を除外しました。例: {}</translation></message>
<message><source>{:,} rows</source><translation>{:,}行</translation></message>
<message><source>[dictionary] takes a path and an encoding, both in quotes</source><translation>[dictionary]にはpathとencodingを、どちらも引用符で囲んで指定します</translation></message>
<message><source>expected a word, two context ids, a cost and the features, with commas between.</source><translation>表層形、2つの文脈ID、コスト、素性をコンマで区切って書いてください。</translation></message>
<message><source>There is no dictionary at {}. Give a CSV file, or a folder of them.</source><translation>{}に辞書がありません。CSVファイルか、それを収めたフォルダーを指定してください。</translation></message>
<message><source>There are no entries in {}.</source><translation>{}に項目がありません。</translation></message>
<message><source>Cannot load the dictionary {}: {}.</source><translation>辞書{}を読み込めません: {}。</translation></message>
<message><source>The cache of the dictionary was damaged. It is made again at the next use.</source><translation>辞書のキャッシュが壊れていました。次に使うときに作り直します。</translation></message>
<message><source>There is no encoding {}.</source><translation>文字コード{}はありません。</translation></message>
<message><source>Reading the dictionary</source><translation>辞書を読み込み中</translation></message>
<message><source>{}, line {}: a row has at most {:,} characters.</source><translation>{}の{}行目: 1行は{:,}文字までです。</translation></message>
<message><source>No sentences were found in {}.</source><translation>{}に文が見つかりません。</translation></message>
<message><source>{} In no known format: {}. For raw text, use corpusgui analyse. Otherwise name one with --from ({}).</source><translation>{}形式が不明です: {}。生テキストにはcorpusgui analyseを使ってください。それ以外は--fromで形式を指定します（{}）。</translation></message>
<message><source>{} is not a file or a folder.</source><translation>{}はファイルでもフォルダーでもありません。</translation></message>
<message><source>Cannot open {}: {}.</source><translation>{}を開けません: {}。</translation></message>
<message><source>{} No preset fits the XML of {}: corpusgui map proposes a mapping.</source><translation>{}{}のXMLに合うプリセットがありません。corpusgui mapでマッピングの案を作れます。</translation></message>
<message><source>A file before {}</source><translation>{}より前のファイル</translation></message>
<message><source>It is in conflict with an outside change. Settle that first.</source><translation>外部の変更と競合しています。先に競合を解決してください。</translation></message>
<message><source>It has changed since it was read.</source><translation>読み込んだ後に変更されています。</translation></message>
<message><source>{} is being edited in another corpusgui (process {}). Close it there first.</source><translation>{}は別のcorpusgui（プロセス{}）で編集中です。先にそちらで閉じてください。</translation></message>
<message><source>Cannot lock {}: {}.</source><translation>{}をロックできません: {}。</translation></message>
<message><source>Cannot undo {}: {}.</source><translation>{}を元に戻せません: {}。</translation></message>
<message><source>Cannot redo {}: {}.</source><translation>{}をやり直せません: {}。</translation></message>
<message><source>Cannot revert {}: {}.</source><translation>{}を取り消せません: {}。</translation></message>
<message><source>it also changed files outside this corpus</source><translation>このコーパスの外のファイルも変更しています</translation></message>
<message><source>{}, sentence {} has changed since</source><translation>{}の文{}がその後に変更されています</translation></message>
<message><source>{} has changed since</source><translation>{}がその後に変更されています</translation></message>
<message><source>Change {} is not among the changes in force.</source><translation>変更{}は、現在有効な変更の中にありません。</translation></message>
<message><source>Cannot revert {}: a later change has touched the same sentences.</source><translation>{}を取り消せません: 後の変更が同じ文に及んでいます。</translation></message>
<message><source>Revert {}</source><translation>取り消し: {}</translation></message>
<message><source>There is nothing to undo.</source><translation>元に戻す変更はありません。</translation></message>
<message><source>There is nothing to redo.</source><translation>やり直す変更はありません。</translation></message>
<message><source>the sentence id {} was already used in {}</source><translation>文ID{}は{}ですでに使われています</translation></message>
<message><source>{}; {} in all repeat an id</source><translation>{}。IDの重複は全部で{}あります</translation></message>
<message><source>Indexing</source><translation>索引を作成中</translation></message>
<message><source>it changed while it was being read</source><translation>読み込み中に変更されました</translation></message>
<message><source>Label {} as {}</source><translation>{}にラベル{}を付与</translation></message>
<message><source>{:,} spans</source><translation>{:,}個のスパン</translation></message>
<message><source>Give the label that the spans are to have.</source><translation>スパンに付けるラベルを指定してください。</translation></message>
<message><source> {:,} skipped. {}</source><translation>{:,}件をスキップしました。{}</translation></message>
<message><source>Nothing was labelled. {}</source><translation>ラベルは付けられませんでした。{}</translation></message>
<message><source>Would add {}.</source><translation>{}が追加されます。</translation></message>
<message><source>Added {}.</source><translation>{}を追加しました。</translation></message>
<message><source> {:,} had the label already.</source><translation>{:,}件にはすでにこのラベルがありました。</translation></message>
<message><source>Correct {} of {} in the lexicon</source><translation>語彙表で{1}の{0}を修正</translation></message>
<message><source>Wrote {} to {}.{}</source><translation>{}を{}に書き出しました。{}</translation></message>
<message><source>{:,} occurrences</source><translation>{:,}箇所</translation></message>
<message><source> The dictionary lacks the tag of {:,}, which got the context ids of the nearest tag.</source><translation>{:,}件はタグが辞書にないため、最も近いタグの文脈IDを使いました。</translation></message>
<message><source>A dictionary is looked up by word, so the entries need the attribute word.</source><translation>辞書は表層形で引くため、項目に属性wordが必要です。</translation></message>
<message><source>An entry needs at least one value.</source><translation>項目には値が1つ以上必要です。</translation></message>
<message><source>Looking the words up</source><translation>辞書を引いています</translation></message>
<message><source>{} is one of the dictionary's own files. Export to another name.</source><translation>{}は辞書自体のファイルです。別の名前でエクスポートしてください。</translation></message>
<message><source>This corpus has no reference dictionary. Load one first.</source><translation>このコーパスには参照辞書がありません。先に辞書を読み込んでください。</translation></message>
<message><source>This mapping finds no sentence with tokens in {}.</source><translation>このマッピングでは、{}にトークンのある文が見つかりません。</translation></message>
<message><source>{} has no XML file.</source><translation>{}にXMLファイルがありません。</translation></message>
<message><source>{} is not XML.</source><translation>{}はXMLではありません。</translation></message>
<message><source>this note fits no sentence of its file; it is kept</source><translation>このメモに対応する文がファイルにありません。メモは残してあります</translation></message>
<message><source>it is a link</source><translation>リンクです</translation></message>
<message><source>set {}</source><translation>{}を設定</translation></message>
<message><source>rewrite {} /{}/{}/</source><translation>{}を/{}/{}/で置換</translation></message>
<message><source>{} cannot be split at {}.</source><translation>{}は{}では分割できません。</translation></message>
<message><source>The dependencies of this sentence are between chunks, and this token is in none.</source><translation>この文の係り受けはチャンク間のものですが、このトークンはどのチャンクにも属していません。</translation></message>
<message><source>reverse the arc to {}</source><translation>{}へのアークを反転</translation></message>
<message><source>reverse the arc</source><translation>アークを反転</translation></message>
<message><source>split {} at {}</source><translation>{}を{}で分割</translation></message>
<message><source>split at {}</source><translation>{}で分割</translation></message>
<message><source>join the tokens</source><translation>トークンを結合</translation></message>
<message><source>join {}</source><translation>{}を結合</translation></message>
<message><source>An earlier hit gives {} another head.</source><translation>前のヒットが{}に別の係り先を与えています。</translation></message>
<message><source>This hit has no token at {}.</source><translation>このヒットには{}にトークンがありません。</translation></message>
<message><source>{} shows a chunk layer. It can be searched, but not set on a token.</source><translation>{}はチャンク層を表します。検索はできますが、トークンには設定できません。</translation></message>
<message><source>No {} covers exactly these words. Give {} a label to match.</source><translation>ちょうどこれらの語を覆う{}がありません。{}にラベルの条件を付けてください。</translation></message>
<message><source>This sentence has no chunk layer {}.</source><translation>この文にチャンク層{}はありません。</translation></message>
<message><source>These tokens are not next to each other.</source><translation>これらのトークンは隣り合っていません。</translation></message>
<message><source>The regular expression takes too long on {}, and was stopped.</source><translation>{}に対する正規表現の処理に時間がかかりすぎたため、中止しました。</translation></message>
<message><source>Cannot use the replacement {}: {}.</source><translation>置換文字列{}は使えません: {}。</translation></message>
<message><source>More than one {} covers exactly these words. Give {} a label to match.</source><translation>ちょうどこれらの語を覆う{}が複数あります。{}にラベルの条件を付けてください。</translation></message>
<message><source>There is no arc from a word to reverse here.</source><translation>ここには反転できる語からのアークがありません。</translation></message>
<message><source>its target</source><translation>対象の位置</translation></message>
<message><source>{}, sentence {}: {}</source><translation>{}の文{}: {}</translation></message>
<message><source>These sentences are in different documents.</source><translation>これらの文は別々の文書にあります。</translation></message>
<message><source>The document has changed since it was read.</source><translation>文書は読み込んだ後に変更されています。</translation></message>
<message><source>This document has just come back. Save before you change its metadata.</source><translation>この文書は復元されたばかりです。メタデータを変更する前に保存してください。</translation></message>
<message><source>The index in {} cannot be read, though it was just built again.</source><translation>{}の索引は、作り直した直後ですが読み込めません。</translation></message>
<message><source>There is no field {}. Did you mean {}? The fields are {}. Put a word that holds a colon in double quotes.</source><translation>フィールド{}はありません。{}のことですか？フィールドは{}です。コロンを含む語は二重引用符で囲んでください。</translation></message>
<message><source>The limit cannot be negative.</source><translation>上限に負の数は指定できません。</translation></message>
<message><source>Waiting for another search</source><translation>ほかの検索を待機中</translation></message>
<message><source>Looking for changed documents</source><translation>変更された文書を確認中</translation></message>
<message><source>To search for it as it stands, put it in double quotes.</source><translation>そのまま検索するには、二重引用符で囲んでください。</translation></message>
<message><source>A quote cannot stand inside a word. A document query looks like: cat "black dog" lemma:eat</source><translation>語の途中に引用符は置けません。文書検索のクエリの例: 猫 "黒い犬" lemma:食べる</translation></message>
<message><source>The query is empty.</source><translation>クエリが空です。</translation></message>
<message><source>This bracket was never opened. {}</source><translation>この括弧に対応する開き括弧がありません。{}</translation></message>
<message><source>A query can have at most {:,} words and phrases.</source><translation>クエリに書ける語とフレーズは{:,}個までです。</translation></message>
<message><source>Only * can follow a phrase.</source><translation>フレーズの後に置けるのは*だけです。</translation></message>
<message><source>This quote is never closed. To search for the mark itself, write "\"".</source><translation>この引用符は閉じられていません。引用符そのものを検索するには"\""と書きます。</translation></message>
<message><source>* can only end a word, as in cat*. {}</source><translation>*は、cat*のように語の末尾にだけ置けます。{}</translation></message>
<message><source>A word cannot be given a weight. {}</source><translation>語に重みは付けられません。{}</translation></message>
<message><source>A word is missing after {}. {}</source><translation>{}の後に語がありません。{}</translation></message>
<message><source>A word is missing before {}. {}</source><translation>{}の前に語がありません。{}</translation></message>
<message><source>A query can be nested at most {} levels deep.</source><translation>クエリの入れ子は{}段までです。</translation></message>
<message><source>There is nothing between these quotes.</source><translation>この引用符の間に何もありません。</translation></message>
<message><source>A word or phrase can have at most {} characters.</source><translation>語やフレーズは{}文字までです。</translation></message>
<message><source>A fuzzy word allows 1 or 2 edits, as in cat~2.</source><translation>あいまい検索で許される編集距離は、cat~2のように1か2です。</translation></message>
<message><source>This value holds a colon. {}</source><translation>この値にはコロンが含まれています。{}</translation></message>
<message><source>This bracket is never closed. {}</source><translation>この括弧は閉じられていません。{}</translation></message>
<message><source>Indexing the documents</source><translation>文書の索引を作成中</translation></message>
<message><source>The path is empty.</source><translation>パスが空です。</translation></message>
<message><source>Regular expressions and folding are options of a text search. CQL has %c and %d.</source><translation>正規表現と表記の同一視はテキスト検索のオプションです。CQLでは%cと%dを使います。</translation></message>
<message><source>There are no sentences in {} any more.</source><translation>{}にはもう文がありません。</translation></message>
<message><source>There is no document {}.</source><translation>文書{}はありません。</translation></message>
<message><source>this does not start as {} does</source><translation>先頭が{}の形式になっていません</translation></message>
<message><source>not {}: {}</source><translation>{}ではありません: {}</translation></message>
<message><source>The words of this hit have been deleted.</source><translation>このヒットの語は削除されています。</translation></message>
<message><source>There is nothing to do: give a value to set, or another operation.</source><translation>実行することがありません。設定する値か、ほかの操作を指定してください。</translation></message>
<message><source>{} is a {}, which has {} but no {}.</source><translation>{}は{}です。{}はありますが、{}はありません。</translation></message>
<message><source>{} on {}</source><translation>{1}のヒットで{0}</translation></message>
<message><source>Its nodes are {}.</source><translation>ノードは{}です。</translation></message>
<message><source>Places look like K2, L1 and R1.</source><translation>位置はK2、L1、R1のように書きます。</translation></message>
<message><source>This search has no node {}. {}</source><translation>この検索にノード{}はありません。{}</translation></message>
<message><source>Only a token can be split, and {} is a {}.</source><translation>分割できるのはトークンだけですが、{}は{}です。</translation></message>
<message><source>Say where to split: a number of characters, or a text with a bar, as in |n't.</source><translation>分割する位置を、文字数か、|n'tのように縦棒を入れた文字列で指定してください。</translation></message>
<message><source>Join the sentences at {}</source><translation>{}で文を結合</translation></message>
<message><source>Delete the sentence {}</source><translation>文{}の削除</translation></message>
<message><source>Add the link {}</source><translation>リンク{}の追加</translation></message>
<message><source>This is the last sentence of its document.</source><translation>これは文書の最後の文です。</translation></message>
<message><source>A link cannot leave its document.</source><translation>文書をまたぐリンクは作れません。</translation></message>
<message><source>This sentence has no span {}.</source><translation>この文にスパン{}はありません。</translation></message>
<message><source>Split the sentence before {}</source><translation>{}の前で文を分割</translation></message>
<message><source>Insert the sentence {}</source><translation>文{}の挿入</translation></message>
<message><source>Replacing</source><translation>置換中</translation></message>
<message><source>editing</source><translation>編集</translation></message>
<message><source>Updating the index</source><translation>索引を更新中</translation></message>
<message><source>{} is read-only, so nothing was saved.</source><translation>{}は読み取り専用のため、何も保存していません。</translation></message>
<message><source>{} is in a read-only folder, so nothing was saved.</source><translation>{}は読み取り専用のフォルダーにあるため、何も保存していません。</translation></message>
<message><source>Saving</source><translation>保存中</translation></message>
<message><source>Cannot save {}: {}.</source><translation>{}を保存できません: {}。</translation></message>
<message><source>Saving {}</source><translation>{}を保存中</translation></message>
<message><source>it seems to be {}, which has unsaved edits; move it back and save them, or they stay behind</source><translation>未保存の編集がある{}の名前を変えたもののようです。元の場所に戻して保存しないと、編集は引き継がれません</translation></message>
<message><source>{} must keep one sentence. To be rid of that too, delete the file.</source><translation>{}には文を1つは残す必要があります。それも不要なら、ファイルを削除してください。</translation></message>
<message><source>a name in quotes</source><translation>引用符で囲んだ名前</translation></message>
<message><source>a list of names</source><translation>名前のリスト</translation></message>
<message><source>a list of patterns</source><translation>パターンのリスト</translation></message>
<message><source>a table</source><translation>テーブル</translation></message>
<message><source>There is no setting {} here. There are {}.</source><translation>ここに設定{}はありません。使えるのは{}です。</translation></message>
<message><source>The setting {} must be {}.</source><translation>設定{}は{}にしてください。</translation></message>
<message><source>The settings of some files are written [reading.files."PATTERN"].</source><translation>一部のファイルだけの設定は[reading.files."PATTERN"]と書きます。</translation></message>
<message><source>in [reading]: {}</source><translation>[reading]内: {}</translation></message>
<message><source>The file is now written in another way, which this edit does not fit.</source><translation>ファイルの書き方が変わったため、この編集は当てはまりません。</translation></message>
<message><source>This conflict has changed, or is settled already.</source><translation>この競合は内容が変わったか、すでに解決されています。</translation></message>
<message><source>The sentence is no longer in the file, so there is nowhere to put this edit.</source><translation>この文はもうファイルにないため、編集を反映する場所がありません。</translation></message>
<message><source>Keep my version of {}</source><translation>{}は自分の版を採用</translation></message>
<message><source>a sentence</source><translation>文</translation></message>
<message><source>The edit to {} does not fit its file, so nothing was saved.</source><translation>{}への編集がファイルに合わないため、何も保存していません。</translation></message>
<message><source>{} is not a subcorpus, NAME=VALUE, a folder of the corpus or a file of ids.</source><translation>{}は、サブコーパス、NAME=VALUE、コーパス内のフォルダー、IDのファイルのどれでもありません。</translation></message>
<message><source>No sentence is in the subcorpus {}.</source><translation>サブコーパス{}に該当する文がありません。</translation></message>
<message><source>{} is not UTF-8 text with an id a line.</source><translation>{}は、1行に1つのIDを書いたUTF-8のテキストではありません。</translation></message>
<message><source>A parameter cannot be called {}.</source><translation>パラメーター名に{}は使えません。</translation></message>
<message><source>The XML made from {:,} files cannot be one file. Name a folder, or use the native XML.</source><translation>{:,}個のファイルから作るXMLは1つのファイルにできません。フォルダーを指定するか、ネイティブXMLを使ってください。</translation></message>
<message><source>a stylesheet can read no other file, so copy that one's templates into it</source><translation>スタイルシートはほかのファイルを読み込めないため、そのテンプレートを中にコピーしてください</translation></message>
<message><source>{} is not a stylesheet in XSLT 1.0: {}</source><translation>{}はXSLT 1.0のスタイルシートではありません: {}</translation></message>
<message><source>Cannot transform {}: {}.</source><translation>{}を変換できません: {}。</translation></message>
<message><source>a stylesheet can read and write no file, and reach no network</source><translation>スタイルシートからは、ファイルの読み書きもネットワークへの接続もできません</translation></message>
<message><source>{} failed on {}: {}</source><translation>{}は{}の処理に失敗しました: {}</translation></message>
<message><source>{} has unsaved edits. Save them, or transform the native XML.</source><translation>{}には未保存の編集があります。保存するか、ネイティブXMLを変換してください。</translation></message>
<message><source>{} is the stylesheet. Choose another name.</source><translation>{}はスタイルシート自体です。別の名前を指定してください。</translation></message>
<message><source>Transforming</source><translation>変換中</translation></message>
<message><source> {} had no schema, and needed only to be well-formed.</source><translation>{}はスキーマがないため、整形式かどうかだけを調べました。</translation></message>
<message><source>{} is not an XML Schema, a RELAX NG schema or a DTD.</source><translation>{}は、XML Schema、RELAX NGスキーマ、DTDのどれでもありません。</translation></message>
<message><source>There is no XML file to validate at {}.</source><translation>{}に検証するXMLファイルがありません。</translation></message>
<message><source>{} is in RELAX NG's compact syntax. Convert it to .rng, for instance with trang.</source><translation>{}はRELAX NGの短縮構文です。trangなどで.rngに変換してください。</translation></message>
<message><source>{} declares an external entity, and those are never loaded.</source><translation>{}は外部実体を宣言していますが、外部実体は読み込みません。</translation></message>
<message><source>{} cannot be used as a DTD: {}</source><translation>{}はDTDとして使えません: {}</translation></message>
<message><source>{} cannot be used as a schema: {}</source><translation>{}はスキーマとして使えません: {}</translation></message>
<message><source>{:,} errors</source><translation>{:,}件のエラー</translation></message>
<message><source>Validating</source><translation>検証中</translation></message>
<message><source>validating</source><translation>検証</translation></message>
<message><source>{}:{}: {} is not fetched. Put a copy beside the schema, and name it by a relative path.</source><translation>{}:{}: {}は取得しません。コピーをスキーマの隣に置き、相対パスで指定してください。</translation></message>
<message><source>not valid</source><translation>妥当ではありません</translation></message>
<message><source>gone</source><translation>削除済み</translation></message>
<message><source>changes around it</source><translation>周囲の変更</translation></message>
<message><source>no change to this sentence</source><translation>この文には変更なし</translation></message>
<message><source>other changes</source><translation>その他の変更</translation></message>
<message><source>{} is one of the corpus's own files. Export to another name.</source><translation>{}はコーパス自体のファイルです。別の名前でエクスポートしてください。</translation></message>
<message><source>indexing</source><translation>索引作成</translation></message>
<message><source>A process that was {} stopped unexpectedly. Is there enough memory?</source><translation>{}中のプロセスが予期せず終了しました。メモリは足りていますか？</translation></message>
<message><source>this is the marker of an unsettled git conflict</source><translation>未解決のgitの競合マーカーです</translation></message>
<message><source>control characters</source><translation>制御文字</translation></message>
<message><source>enhanced dependencies</source><translation>拡張係り受け</translation></message>
<message><source>sentence metadata</source><translation>文のメタデータ</translation></message>
<message><source>multiwords</source><translation>複合トークン</translation></message>
<message><source>empty nodes</source><translation>空ノード</translation></message>
<message><source>spans</source><translation>スパン</translation></message>
<message><source>links</source><translation>リンク</translation></message>
<message><source>groups</source><translation>グループ</translation></message>
<message><source>the attribute {}</source><translation>属性{}</translation></message>
<message><source>this sentence is longer than the limit of {} MB</source><translation>この文は上限の{} MBを超えています</translation></message>
<message><source>this sentence is longer than the limit of {:,} lines, elements or brackets</source><translation>この文は、行・要素・括弧の数が上限の{:,}個を超えています</translation></message>
<message><source>{} has no way to join sentences.</source><translation>{}では文を結合できません。</translation></message>
<message><source>{} has no place for this change to a document's metadata.</source><translation>{}では、文書のメタデータへのこの変更を保存できません。</translation></message>
<message><source>{} cannot store this: {}.</source><translation>{}ではこれを保存できません: {}。</translation></message>
<message><source>In {}, {} cannot hold a space.</source><translation>{}では、{}に空白を含められません。</translation></message>
<message><source>{} has no place for this change to {}.</source><translation>{}では、{}へのこの変更を保存できません。</translation></message>
<message><source>this sentence is longer than the limit of {:,} tokens</source><translation>この文は上限の{:,}トークンを超えています</translation></message>
<message><source>this sentence has no tokens</source><translation>この文にはトークンがありません</translation></message>
<message><source>sentences without tokens</source><translation>トークンのない文</translation></message>
<message><source>{} keeps “{}” outside the sentence, where others share it.</source><translation>{}では「{}」は文の外にあり、ほかの文と共有されています。</translation></message>
<message><source>the brackets of this tree do not match</source><translation>この木は括弧の対応が取れていません</translation></message>
<message><source>these brackets hold nothing</source><translation>この括弧の中身がありません</translation></message>
<message><source>{} has no bracket and tag of its own</source><translation>{}に専用の括弧とタグがありません</translation></message>
<message><source>phrases are nested deeper than the limit of {:,} levels</source><translation>句の入れ子が上限の{:,}段を超えています</translation></message>
<message><source>Penn brackets</source><translation>Penn括弧形式</translation></message>
<message><source>{} stands outside any tree</source><translation>{}がどの木にも含まれていません</translation></message>
<message><source>brackets and spaces in words and tags (written -LRB-, -RRB- and _)</source><translation>語やタグの中の括弧と空白（-LRB-、-RRB-、_と書きます）</translation></message>
<message><source>the attributes of phrases</source><translation>句の属性</translation></message>
<message><source>this tree is never closed; is a bracket missing, or the file cut off?</source><translation>この木は閉じられていません。括弧が足りないか、ファイルが途中で切れていませんか？</translation></message>
<message><source>the label of a phrase cannot hold a space</source><translation>句のラベルに空白は含められません</translation></message>
<message><source>this bracket closes nothing</source><translation>この括弧に対応する開き括弧がありません</translation></message>
<message><source>the words of a phrase must stand together</source><translation>句の語は連続している必要があります</translation></message>
<message><source>crossing branches (a phrase is repeated for each part)</source><translation>交差する枝（句を部分ごとに繰り返します）</translation></message>
<message><source>phrases with no words</source><translation>語のない句</translation></message>
<message><source>{} has only the chunk layers “{}” and “{}”.</source><translation>{}のチャンク層は「{}」と「{}」だけです。</translation></message>
<message><source>{} has no place for the label of a bunsetsu.</source><translation>{}では文節のラベルを保存できません。</translation></message>
<message><source>{} has no place for the head of a long-unit word.</source><translation>{}では長単位の係り先を保存できません。</translation></message>
<message><source>the last sentence has no EOS; is the file cut off?</source><translation>最後の文にEOSがありません。ファイルが途中で切れていませんか？</translation></message>
<message><source>ChaKi counts segments from the start of the document, so all of that must follow.</source><translation>ChaKiはセグメントの位置を文書の先頭から数えるため、文書全体を合わせて変更する必要があります。</translation></message>
<message><source>Some SEGMENT, LINK or GROUP lines of this document stand apart from its sentences.</source><translation>この文書には、対応する文から離れたSEGMENT、LINK、GROUPの行があります。</translation></message>
<message><source>{}; is the file cut off?</source><translation>{}。ファイルが途中で切れていませんか？</translation></message>
<message><source>this is not a CaboCha lattice, the form that “cabocha -f1” writes</source><translation>「cabocha -f1」が出力するCaboChaのラティス形式ではありません</translation></message>
<message><source>this segment lies outside its document</source><translation>このセグメントは文書の範囲外です</translation></message>
<message><source>the chunk layer {}</source><translation>チャンク層{}</translation></message>
<message><source>dependencies between long-unit words</source><translation>長単位間の係り受け</translation></message>
<message><source>attributes of long-unit words</source><translation>長単位の属性</translation></message>
<message><source>the gaps between long-unit words</source><translation>長単位の間の隙間</translation></message>
<message><source>dependencies between tokens</source><translation>トークン間の係り受け</translation></message>
<message><source>chunk labels</source><translation>チャンクのラベル</translation></message>
<message><source>the spelling of relations that hold a space or start with a digit</source><translation>空白を含む、または数字で始まる関係の表記</translation></message>
<message><source>the space in words that start with “#! ”</source><translation>「#! 」で始まる語の中の空白</translation></message>
<message><source>expected a chunk line such as “* 0 1D 0/1 0.5”</source><translation>「* 0 1D 0/1 0.5」のようなチャンク行が必要です</translation></message>
<message><source>expected chunk {}, found {}; is an EOS missing?</source><translation>チャンク{}のはずが{}になっています。EOSが抜けていませんか？</translation></message>
<message><source>this “#!” line has a no-break or wide space; make it a plain space</source><translation>この「#!」行にノーブレークスペースまたは全角スペースがあります。半角スペースに直してください</translation></message>
<message><source>expected a chunk line, a word with a tab after it, or EOS</source><translation>チャンク行、タブが続く語、EOSのいずれかが必要です</translation></message>
<message><source>Named entities have the third column here, which long-unit words would need.</source><translation>長単位に必要な3列目を、ここでは固有表現が使っています。</translation></message>
<message><source>CaboCha has every word in a bunsetsu. Join this one with a neighbour instead.</source><translation>CaboChaではすべての語が文節に属します。代わりに隣の文節と結合してください。</translation></message>
<message><source>CaboCha has no gaps between long-unit words. Split or join this one instead.</source><translation>CaboChaでは長単位の間に隙間を作れません。代わりに分割か結合をしてください。</translation></message>
<message><source>expected {}, a tag, its numbers and a "comment"</source><translation>{}、タグ、番号、"コメント"の順に書く必要があります</translation></message>
<message><source>this {} points at a segment that is not there</source><translation>この{}は存在しないセグメントを指しています</translation></message>
<message><source>the parts of spans that lie outside the exported text</source><translation>スパンのうちエクスポート範囲の外にある部分</translation></message>
<message><source>spaces and quotation marks in labels</source><translation>ラベル中の空白と引用符</translation></message>
<message><source>links and groups that point at something not exported</source><translation>エクスポートされないものを指すリンクとグループ</translation></message>
<message><source>this segment lies outside its sentence</source><translation>このセグメントは文の範囲外です</translation></message>
<message><source>ChaKi's labels cannot hold a space or a quotation mark, as {} does.</source><translation>ChaKiのラベルには、{}のように空白や引用符を含められません。</translation></message>
<message><source>ChaKi's links and groups can only point at segments of their own document.</source><translation>ChaKiのリンクとグループが指せるのは、同じ文書のセグメントだけです。</translation></message>
<message><source>it has {}, but there are {} names; {}</source><translation>{}ありますが、列名は{}個です。{}</translation></message>
<message><source>{:,} columns</source><translation>{:,}列</translation></message>
<message><source>the head {} is not a number</source><translation>係り先{}が数値ではありません</translation></message>
<message><source>this range runs past the last word</source><translation>この範囲は最後の語を越えています</translation></message>
<message><source>document ids (their names take their place)</source><translation>文書ID（文書名で代用します）</translation></message>
<message><source>spaces at the end of MISC</source><translation>MISCの末尾の空白</translation></message>
<message><source>comments that no sentence follows are left out; is the file cut off?</source><translation>後に文が続かないコメントは除外されます。ファイルが途中で切れていませんか？</translation></message>
<message><source>a comment cannot stand among the words; is a blank line missing before it?</source><translation>語の間にコメントは置けません。その前の空行が抜けていませんか？</translation></message>
<message><source>expected 10 columns separated by tabs, found {}</source><translation>タブ区切りで10列のはずが{}列です</translation></message>
<message><source>column {} is empty; an absent value is written _</source><translation>{}列目が空です。値がない場合は_と書きます</translation></message>
<message><source>the boundaries between files that have no document id</source><translation>文書IDのないファイルどうしの境界</translation></message>
<message><source>expected word {}, found the id {}</source><translation>語{}のはずがID{}になっています</translation></message>
<message><source>the range {} overlaps the one before it</source><translation>範囲{}が直前の範囲と重なっています</translation></message>
<message><source>spaces in values (written {})</source><translation>値の中の空白（{}と書きます）</translation></message>
<message><source>sentence ids that repeat or hold a space (they are renamed)</source><translation>重複している、または空白を含む文ID（名前を付け替えます）</translation></message>
<message><source>dependencies between chunks</source><translation>チャンク間の係り受け</translation></message>
<message><source>chunk attributes</source><translation>チャンクの属性</translation></message>
<message><source>attributes of {}</source><translation>{}の属性</translation></message>
<message><source>This file is in {}, which has no character {}.</source><translation>このファイルの文字コード{}には、文字{}がありません。</translation></message>
<message><source>IOB columns</source><translation>IOB列形式</translation></message>
<message><source>{} is not a chunk tag such as B-NP, I-NP or O. If this column is something else, {}</source><translation>{}はB-NP、I-NP、Oのようなチャンクタグではありません。この列が別のものなら、{}</translation></message>
<message><source>{} take {} for the start of a document.</source><translation>{}では{}が文書の始まりとみなされます。</translation></message>
<message><source>expected a word with its reading, its lemma and four numbered tags</source><translation>表層形、読み、見出し語と、番号付きの4つのタグが必要です</translation></message>
<message><source>A KNP file of over {:,} sentences takes no first link between sentences.</source><translation>{:,}文を超えるKNPファイルには、文をまたぐ最初のリンクを追加できません。</translation></message>
<message><source>a sentence starts inside another; is an EOS missing?</source><translation>文の途中で次の文が始まっています。EOSが抜けていませんか？</translation></message>
<message><source>In KNP a relation is a capital letter: D, P, I or A.</source><translation>KNPの関係は、D、P、I、Aのいずれかの大文字です。</translation></message>
<message><source>links between sentences</source><translation>文をまたぐリンク</translation></message>
<message><source>the extents of linked spans (basic phrases take their place)</source><translation>リンクされたスパンの範囲（基本句で代用します）</translation></message>
<message><source>relations other than D, P, I and A</source><translation>D、P、I、A以外の関係</translation></message>
<message><source>a NUL byte is not text</source><translation>NULバイトはテキストではありません</translation></message>
<message><source>its lines end in CR alone; convert them to LF or CRLF</source><translation>改行がCRだけになっています。LFかCRLFに変換してください</translation></message>
<message><source>Mapped XML</source><translation>マッピングしたXML</translation></message>
<message><source>{} is read and saved in place, but cannot be exported to.</source><translation>{}は読み込みと上書き保存はできますが、エクスポート先にはできません。</translation></message>
<message><source>there is no [mapping] in corpusgui.toml; corpusgui map proposes one</source><translation>corpusgui.tomlに[mapping]がありません。corpusgui mapで案を作れます</translation></message>
<message><source>words outside a &lt;{}&gt;, and sentences without words, are left out</source><translation>&lt;{}&gt;の外の語と、語のない文は除外されます</translation></message>
<message><source>Markup elsewhere in the file, such as coreference, counts the tokens of this sentence.</source><translation>共参照など、ファイルのほかの場所のマークアップが、この文のトークンを番号で参照しています。</translation></message>
<message><source>This sentence is the root element of its file, which can have only one.</source><translation>この文はファイルのルート要素で、ルート要素は1つしか置けません。</translation></message>
<message><source>The paragraph around this sentence repeats its text, which would then disagree.</source><translation>この文を含む段落にも同じテキストがあり、食い違いが生じてしまいます。</translation></message>
<message><source>This file has no prefix for the namespace {}.</source><translation>このファイルには名前空間{}の接頭辞がありません。</translation></message>
<message><source>This text is spread over several XML elements, so it can be changed only in the file.</source><translation>このテキストは複数のXML要素にまたがるため、ファイルを直接編集しないと変更できません。</translation></message>
<message><source>{} points at words by their ids, and this one has none.</source><translation>{}は語をIDで指しますが、この語にはIDがありません。</translation></message>
<message><source>the place of this token is {}, not a number</source><translation>このトークンの位置{}が数値ではありません</translation></message>
<message><source>true or false</source><translation>trueかfalse</translation></message>
<message><source>a number</source><translation>数値</translation></message>
<message><source>it must be text in quotes</source><translation>引用符で囲んだ文字列にしてください</translation></message>
<message><source>{} must name elements</source><translation>{}は要素を指す必要があります</translation></message>
<message><source>{} must be an element's name with no prefix, or several with | between</source><translation>{}は接頭辞のない要素名にしてください。複数なら|で区切ります</translation></message>
<message><source>{} must be set</source><translation>{}の指定が必要です</translation></message>
<message><source>it must be {}</source><translation>{}にしてください</translation></message>
<message><source>references and inherited: each path starts with the name of an element</source><translation>referencesとinherited: 各パスは要素名で始めてください</translation></message>
<message><source>chunks: each needs a layer name of its own</source><translation>chunks: それぞれに別の層名が必要です</translation></message>
<message><source>sentence: it must be another element than the token and the document</source><translation>sentence: トークンや文書とは別の要素にしてください</translation></message>
<message><source>In the XML mapping, {}.</source><translation>XMLマッピングの誤り: {}。</translation></message>
<message><source>there is no setting {}</source><translation>設定{}はありません</translation></message>
<message><source>preset: choose one of {}</source><translation>preset: {}から選んでください</translation></message>
<message><source>attributes: {} cannot be the name of one</source><translation>attributes: {}は属性名に使えません</translation></message>
<message><source>a list</source><translation>リスト</translation></message>
<message><source>expected a word, a tab and its features, or EOS</source><translation>語、タブ、素性の並びか、EOSが必要です</translation></message>
<message><source>corpusgui XML</source><translation>corpusgui XML</translation></message>
<message><source>this is version {} of the format, and this corpusgui reads version {}</source><translation>この形式のバージョンは{}ですが、このcorpusguiが読めるのはバージョン{}です</translation></message>
<message><source>the elements of this format are in no namespace; remove xmlns</source><translation>この形式の要素は名前空間に属しません。xmlnsを削除してください</translation></message>
<message><source>tokens outside a sentence and sentences without tokens are left out</source><translation>文の外のトークンと、トークンのない文は除外されます</translation></message>
<message><source>the names word and head are written without escapes</source><translation>wordとheadという名前はエスケープせずに書きます</translation></message>
<message><source>expected n="{}" on this token</source><translation>このトークンにはn="{}"が必要です</translation></message>
<message><source>this token has no word</source><translation>このトークンには表層形がありません</translation></message>
<message><source>{}={} is not a number</source><translation>{}={}は数値ではありません</translation></message>
<message><source>expected n="{}" on this {!s}</source><translation>この{1!s}にはn="{0}"が必要です</translation></message>
<message><source>from and to must be tokens between {} and {}, in order</source><translation>fromとtoは、{}から{}までのトークンをこの順に指す必要があります</translation></message>
<message><source>a multiword needs tokens</source><translation>複合トークンにはトークンが必要です</translation></message>
<message><source>an empty node is numbered after a token, as in n="5.1"</source><translation>空ノードには、n="5.1"のように直前のトークンに続く番号を付けます</translation></message>
<message><source>tokens must be between 1 and {}</source><translation>トークンは1から{}の範囲にしてください</translation></message>
<message><source>No &lt;{}&gt; lies inside a &lt;{}&gt;.</source><translation>&lt;{1}&gt;の中に&lt;{0}&gt;がありません。</translation></message>
<message><source>The words of this XML are in no element that could be a sentence.</source><translation>このXMLの語は、文とみなせる要素に入っていません。</translation></message>
<message><source>No &lt;{}&gt; holds a value.</source><translation>値を持つ&lt;{}&gt;がありません。</translation></message>
<message><source>No element in this XML looks as if it held one word.</source><translation>このXMLには、1語を表すとみられる要素がありません。</translation></message>
<message><source>There is no format {} for this. Choose one of {}.</source><translation>この用途に形式{}は使えません。{}から選んでください。</translation></message>
<message><source>Cannot tell the format of {}. End its name in one of {}, or name the format.</source><translation>{}の形式を判別できません。名前の末尾を{}のいずれかにするか、形式を指定してください。</translation></message>
<message><source>the boundaries between documents</source><translation>文書の境界</translation></message>
<message><source>document ids and metadata</source><translation>文書のIDとメタデータ</translation></message>
<message><source>some words would be read as markup</source><translation>マークアップとして読まれてしまう語があります</translation></message>
<message><source>whole sentences ({})</source><translation>文全体（{}）</translation></message>
<message><source>details of chunks</source><translation>チャンクの詳細</translation></message>
<message><source>; is the line cut off?</source><translation>。行が途中で切れていませんか？</translation></message>
<message><source>expected {} columns, found {}{}</source><translation>{}列のはずが{}列です{}</translation></message>
<message><source>Japanese text needs MeCab (IPADIC). Install it with: {} -m pip install "corpusgui[translate]"</source><translation>日本語のテキストにはMeCab（IPADIC）が必要です。次のコマンドでインストールしてください: {} -m pip install "corpusgui[translate]"</translation></message>
<message><source>set it with --{}, or as {} under [reading] in corpusgui.toml</source><translation>--{}か、corpusgui.tomlの[reading]の{}で指定してください</translation></message>
<message><source>The encoding {} is not supported. Convert the files to UTF-8.</source><translation>文字コード{}には対応していません。ファイルをUTF-8に変換してください。</translation></message>
<message><source>One of the columns must be called word.</source><translation>いずれかの列をwordという名前にしてください。</translation></message>
<message><source>There is no encoding {}. Some are utf-8, cp932, euc-jp and latin-1.</source><translation>文字コード{}はありません。utf-8、cp932、euc-jp、latin-1などが使えます。</translation></message>
<message><source>The column name {} must be letters, digits and _, a letter first.</source><translation>列名{}は、文字で始まり、文字、数字、_からなる名前にしてください。</translation></message>
<message><source>Two columns are called {}.</source><translation>{}という名前の列が2つあります。</translation></message>
<message><source>these bytes are not {}{}. If the file has another encoding, {}</source><translation>このバイト列は{}{}ではありません。別の文字コードのファイルなら、{}</translation></message>
<message><source> (Windows writes cp932)</source><translation>（Windowsではcp932）</translation></message>
<message><source>Text, a sentence a line</source><translation>テキスト（1行1文）</translation></message>
<message><source>the &lt;{}&gt; elements inside sentences</source><translation>文の中の&lt;{}&gt;要素</translation></message>
<message><source>words outside an &lt;s&gt;, and &lt;s&gt; without &lt;w&gt;, are left out</source><translation>&lt;s&gt;の外の語と、&lt;w&gt;のない&lt;s&gt;は除外されます</translation></message>
<message><source>These sentences are in different utterances, which TEI keeps apart.</source><translation>これらの文は別々の発話にあり、TEIでは1つにできません。</translation></message>
<message><source>document ids that repeat or that XML does not allow</source><translation>重複する、またはXMLで使えない文書ID</translation></message>
<message><source>sentence ids that repeat or that XML does not allow (they move to n)</source><translation>重複する、またはXMLで使えない文ID（nに移します）</translation></message>
<message><source>underscores and number signs in relations</source><translation>関係の中の下線と#</translation></message>
<message><source>relations without a head</source><translation>係り先のない関係</translation></message>
<message><source>attributes of multiwords</source><translation>複合トークンの属性</translation></message>
<message><source>sentence texts that differ from their words</source><translation>語の並びと異なる文のテキスト</translation></message>
<message><source>white space around words</source><translation>語の前後の空白</translation></message>
<message><source>spans that cross one another or cut a word</source><translation>互いに交差する、または語を途中で切るスパン</translation></message>
<message><source>attributes of spans</source><translation>スパンの属性</translation></message>
<message><source>utterance ids that repeat or that XML does not allow</source><translation>重複する、またはXMLで使えない発話ID</translation></message>
<message><source>token ids</source><translation>トークンID</translation></message>
<message><source>An xml:id is a letter and then letters, digits, dots or hyphens, unlike {}.</source><translation>xml:idは文字で始まり、文字、数字、ピリオド、ハイフンが続く名前です。{}は使えません。</translation></message>
<message><source>Two words cannot have the same xml:id.</source><translation>2つの語に同じxml:idは付けられません。</translation></message>
<message><source>TEI links words and sentences by their xml:id, and one of these has none.</source><translation>TEIは語や文をxml:idで結びますが、xml:idのないものがあります。</translation></message>
<message><source>TEI has no place for the attribute {} here.</source><translation>TEIでは、ここに属性{}を保存できません。</translation></message>
<message><source>TEI keeps a relation on the link to a head, so give this word a head first.</source><translation>TEIでは関係を係り先へのリンクに記録します。先にこの語に係り先を付けてください。</translation></message>
<message><source>TEI writes a {} as an element, so it cannot cross a span, a contraction or other markup.</source><translation>TEIでは{}を要素として書くため、スパン、縮約形、その他のマークアップと交差できません。</translation></message>
<message><source>multiword token</source><translation>複合トークン</translation></message>
<message><source>sentence ids that are not distinct XML names</source><translation>一意のXML名になっていない文ID</translation></message>
<message><source>values that are “--”, which here means none</source><translation>「--」という値（この形式では値なしの意味）</translation></message>
<message><source>document metadata</source><translation>文書のメタデータ</translation></message>
<message><source>attributes of phrases</source><translation>句の属性</translation></message>
<message><source>TMX needs both sides of a parallel corpus.</source><translation>TMXには対訳コーパスの両側が必要です。</translation></message>
<message><source>The words of a TMX segment with inline markup cannot be changed here.</source><translation>インラインのマークアップを含むTMXセグメントの語は、ここでは変更できません。</translation></message>
<message><source>only one of these sentences is within &lt;s&gt;</source><translation>これらの文の片方だけが&lt;s&gt;の中にあります</translation></message>
<message><source>the last sentence has no &lt;/s&gt;; is the file cut off?</source><translation>最後の文に&lt;/s&gt;がありません。ファイルが途中で切れていませんか？</translation></message>
<message><source>the last document has no end tag; is the file cut off?</source><translation>最後の文書に終了タグがありません。ファイルが途中で切れていませんか？</translation></message>
<message><source>a sentence starts inside another; is a &lt;/s&gt; missing?</source><translation>文の途中で次の文が始まっています。&lt;/s&gt;が抜けていませんか？</translation></message>
<message><source>This sentence is generated by an XML entity, so it is read-only.</source><translation>この文はXMLの実体から生成されているため、読み取り専用です。</translation></message>
<message><source>{} is not a path such as @lemma, lemma or pos/@class</source><translation>{}は、@lemma、lemma、pos/@classのようなパスではありません</translation></message>
<message><source>the XML is not well-formed: the file is cut off</source><translation>XMLが整形式ではありません: ファイルが途中で切れています</translation></message>
<message><source>its entities expand without bound, and are refused</source><translation>実体が際限なく展開されるため、読み込みません</translation></message>
<message><source>the XML is not well-formed: {}</source><translation>XMLが整形式ではありません: {}</translation></message>
<message><source>an entity may stand for one whole sentence, but not for more</source><translation>1つの実体で表せるのは1文までです</translation></message>
<message><source> (external entities and DTDs are never loaded)</source><translation>（外部実体とDTDは読み込みません）</translation></message>
<message><source>the encoding {} is not known</source><translation>文字コード{}は不明です</translation></message>
<message><source>elements are nested deeper than the limit of 256 levels</source><translation>要素の入れ子が上限の256段を超えています</translation></message>
<message><source>&amp;File</source><translation>ファイル(&amp;F)</translation></message>
<message><source>&amp;Edit</source><translation>編集(&amp;E)</translation></message>
<message><source>&amp;Search</source><translation>検索(&amp;S)</translation></message>
<message><source>&amp;Go</source><translation>移動(&amp;G)</translation></message>
<message><source>&amp;Help</source><translation>ヘルプ(&amp;H)</translation></message>
<message><source>&amp;Tools</source><translation>ツール(&amp;T)</translation></message>
<message><source>S&amp;tatistics</source><translation>統計(&amp;T)</translation></message>
<message><source>C&amp;ompare</source><translation>比較(&amp;O)</translation></message>
<message><source>&amp;Parallel corpus</source><translation>対訳コーパス(&amp;P)</translation></message>
<message><source>&amp;View</source><translation>表示(&amp;V)</translation></message>
<message><source>&amp;Open a folder…</source><translation>フォルダーを開く(&amp;O)…</translation></message>
<message><source>Open a &amp;file…</source><translation>ファイルを開く(&amp;F)…</translation></message>
<message><source>Open the sa&amp;mple</source><translation>サンプルを開く(&amp;M)</translation></message>
<message><source>&amp;Save</source><translation>保存(&amp;S)</translation></message>
<message><source>&amp;Export the corpus…</source><translation>コーパスをエクスポート(&amp;E)…</translation></message>
<message><source>Export the &amp;concordance…</source><translation>コンコーダンスをエクスポート(&amp;C)…</translation></message>
<message><source>Look for outside c&amp;hanges</source><translation>外部の変更を確認(&amp;H)</translation></message>
<message><source>Files &amp;left out…</source><translation>除外されたファイル(&amp;L)…</translation></message>
<message><source>Close the cor&amp;pus</source><translation>コーパスを閉じる(&amp;P)</translation></message>
<message><source>&amp;Quit</source><translation>終了(&amp;Q)</translation></message>
<message><source>&amp;Undo</source><translation>元に戻す(&amp;U)</translation></message>
<message><source>&amp;Redo</source><translation>やり直す(&amp;R)</translation></message>
<message><source>Find others &amp;like this</source><translation>似た箇所を検索(&amp;L)</translation></message>
<message><source>&amp;Name this search…</source><translation>この検索に名前を付ける(&amp;N)…</translation></message>
<message><source>New su&amp;bcorpus…</source><translation>新しいサブコーパス(&amp;B)…</translation></message>
<message><source>&amp;Layers of the sentence</source><translation>文の層(&amp;L)</translation></message>
<message><source>Resul&amp;ts</source><translation>結果(&amp;T)</translation></message>
<message><source>&amp;Inspector</source><translation>インスペクター(&amp;I)</translation></message>
<message><source>&amp;Close the tab</source><translation>タブを閉じる(&amp;C)</translation></message>
<message><source>&amp;Next hit</source><translation>次のヒット(&amp;N)</translation></message>
<message><source>&amp;Previous hit</source><translation>前のヒット(&amp;P)</translation></message>
<message><source>Ne&amp;xt sentence</source><translation>次の文(&amp;X)</translation></message>
<message><source>P&amp;revious sentence</source><translation>前の文(&amp;R)</translation></message>
<message><source>Next &amp;unchecked sentence</source><translation>次の未確認の文(&amp;U)</translation></message>
<message><source>&amp;Manual</source><translation>マニュアル(&amp;M)</translation></message>
<message><source>&amp;Find a command…</source><translation>コマンドを探す(&amp;F)…</translation></message>
<message><source>&amp;Shortcuts</source><translation>ショートカット(&amp;S)</translation></message>
<message><source>&amp;Query examples</source><translation>クエリの例(&amp;Q)</translation></message>
<message><source>&amp;About corpusgui</source><translation>corpusguiについて(&amp;A)</translation></message>
<message><source>Readin&amp;g the files</source><translation>ファイルの読み込み(&amp;G)</translation></message>
<message><source>&amp;Mining</source><translation>マイニング(&amp;M)</translation></message>
<message><source>&amp;Automatic annotation</source><translation>自動アノテーション(&amp;A)</translation></message>
<message><source>&amp;New corpus from text…</source><translation>テキストからコーパスを作成(&amp;N)…</translation></message>
<message><source>Re-&amp;analyse the sentence</source><translation>文を再解析(&amp;A)</translation></message>
<message><source>&amp;MeCab's analyses of the selection</source><translation>選択範囲のMeCab解析候補(&amp;M)</translation></message>
<message><source>Re-analysis</source><translation>再解析</translation></message>
<message><source>MeCab's analyses</source><translation>MeCabの解析候補</translation></message>
<message><source>Analyser</source><translation>解析器</translation></message>
<message><source>New corpus from text</source><translation>テキストからコーパスを作成</translation></message>
<message><source>Text</source><translation>テキスト</translation></message>
<message><source>Corpus file</source><translation>コーパスファイル</translation></message>
<message><source>Analyse</source><translation>解析</translation></message>
<message><source>&amp;Encoding</source><translation>文字コード(&amp;E)</translation></message>
<message><source>&amp;Lines</source><translation>改行の扱い(&amp;L)</translation></message>
<message><source>&amp;Analyser</source><translation>解析器(&amp;A)</translation></message>
<message><source>Analysing</source><translation>解析中</translation></message>
<message><source>A text file, or a folder of .txt files</source><translation>テキストファイル、または.txtファイルのフォルダー</translation></message>
<message><source>Its extension chooses the format</source><translation>形式は拡張子で決まります</translation></message>
<message><source>File…</source><translation>ファイル…</translation></message>
<message><source>Folder…</source><translation>フォルダー…</translation></message>
<message><source>Browse…</source><translation>参照…</translation></message>
<message><source>Gives {}.</source><translation>付与される情報: {}</translation></message>
<message><source>This file exists. It will be replaced, with any corrections in it.</source><translation>このファイルは既にあります。中の修正ごと置き換えられます。</translation></message>
<message><source>Replace</source><translation>置換</translation></message>
<message><source>{} does not keep:
{}

The native XML (.xml) has a place for every layer.</source><translation>{}には次の情報が保存されません。
{}

ネイティブXML（.xml）ならすべての層を保存できます。</translation></message>
<message><source>{} (not installed)</source><translation>{}（未インストール）</translation></message>
<message><source>The new corpus</source><translation>新しいコーパス</translation></message>
<message><source>A folder of texts</source><translation>テキストのフォルダー</translation></message>
<message><source>A text</source><translation>テキストファイル</translation></message>
<message><source>Close</source><translation>閉じる</translation></message>
<message><source>{:,} differences</source><translation>{:,}件の相違</translation></message>
<message><source>{} agrees with this sentence.</source><translation>{}の解析はこの文と一致しています。</translation></message>
<message><source>Best first. ✓ marks the analysis that the sentence has.</source><translation>有力な順です。✓は現在の解析です。</translation></message>
<message><source>Enter</source><translation>Enter</translation></message>
<message><source>Accept</source><translation>採用</translation></message>
<message><source>Accept all</source><translation>すべて採用</translation></message>
<message><source>{}. Careful: this analyser seems to use another tag set.</source><translation>{}。注意: この解析器はタグセットが異なるようです。</translation></message>
<message><source>{} of {} from {}</source><translation>{1}の{0}を{2}から採用</translation></message>
<message><source>Re-analysis by {}</source><translation>{}による再解析</translation></message>
<message><source>Use this analysis</source><translation>この解析を採用</translation></message>
<message><source>MeCab has no analysis of this.</source><translation>MeCabの解析候補がありません。</translation></message>
<message><source>{} from MeCab</source><translation>{}をMeCabから採用</translation></message>
<message><source>Differs in</source><translation>相違点</translation></message>
<message><source>Words</source><translation>語</translation></message>
<message><source>Now</source><translation>現在</translation></message>
<message><source>Proposed</source><translation>提案</translation></message>
<message><source>{}. What rests on other tokens appears once those are accepted.</source><translation>{}。トークンの区切りに依存する提案は、区切りを採用すると表示されます。</translation></message>
<message><source>Lemmas</source><translation>見出し語</translation></message>
<message><source>Readings</source><translation>読み</translation></message>
<message><source>Select a word, several words or a chunk, to see how else MeCab could analyse it.</source><translation>語（複数可）やチャンクを選択すると、MeCabのほかの解析候補が表示されます。</translation></message>
<message><source>No sentence is on show.</source><translation>文が表示されていません。</translation></message>
<message><source>Asking {}…</source><translation>{}で解析しています…</translation></message>
<message><source>The words changed just before this edit, so it was not made.</source><translation>直前に語が変わったため、この編集は行われませんでした。</translation></message>
<message><source>All rows</source><translation>すべての行</translation></message>
<message><source>Changed</source><translation>変更あり</translation></message>
<message><source>Refused</source><translation>適用不可</translation></message>
<message><source>Unchanged</source><translation>変更なし</translation></message>
<message><source>{} ticked</source><translation>{}を選択中</translation></message>
<message><source>Before and after</source><translation>変更前と変更後</translation></message>
<message><source>Rows to show</source><translation>表示する行</translation></message>
<message><source>Add an operation</source><translation>操作を追加</translation></message>
<message><source>Apply</source><translation>適用</translation></message>
<message><source>As one step, which Ctrl+Z undoes. Refused rows are left as they are.</source><translation>まとめて1回の操作になり、Ctrl+Zで元に戻せます。適用できない行はそのまま残ります。</translation></message>
<message><source>Trying the correction</source><translation>修正を試行中</translation></message>
<message><source>Correcting</source><translation>修正中</translation></message>
<message><source>&amp;Batch correction</source><translation>一括修正(&amp;B)</translation></message>
<message><source>Before</source><translation>変更前</translation></message>
<message><source>After</source><translation>変更後</translation></message>
<message><source>Changed {}</source><translation>変更しました: {}</translation></message>
<message><source>{:,} will change</source><translation>{:,}件を変更予定</translation></message>
<message><source>, {:,} refused</source><translation>、適用不可{:,}件</translation></message>
<message><source>, {:,} unchanged</source><translation>、変更なし{:,}件</translation></message>
<message><source>There are no such rows.</source><translation>該当する行はありません。</translation></message>
<message><source>Batch</source><translation>一括修正</translation></message>
<message><source>A batch corrects the hits of a search. Search first.</source><translation>一括修正の対象は検索のヒットです。先に検索してください。</translation></message>
<message><source>no change</source><translation>変更なし</translation></message>
<message><source>Set</source><translation>設定</translation></message>
<message><source>Remove</source><translation>削除</translation></message>
<message><source>Rewrite</source><translation>書き換え</translation></message>
<message><source>Relabel the arc to</source><translation>アークの関係を変更</translation></message>
<message><source>Reattach</source><translation>係り先を変更</translation></message>
<message><source>Reverse the arc to</source><translation>アークを反転</translation></message>
<message><source>Split</source><translation>分割</translation></message>
<message><source>Join</source><translation>結合</translation></message>
<message><source>new value</source><translation>新しい値</translation></message>
<message><source>regular expression</source><translation>正規表現</translation></message>
<message><source>replacement, with \1 for a group</source><translation>置換後の文字列（グループは\1）</translation></message>
<message><source>new relation</source><translation>新しい関係</translation></message>
<message><source>to</source><translation>→</translation></message>
<message><source>where: |n't, or 2 after two characters, or -1 before the last</source><translation>位置: |n't、2（2文字目の後）、-1（最後の文字の前）</translation></message>
<message><source>and</source><translation>と</translation></message>
<message><source>word {} of the hit</source><translation>ヒットの{}語目</translation></message>
<message><source>Operation</source><translation>操作</translation></message>
<message><source>Node</source><translation>ノード</translation></message>
<message><source>Attribute</source><translation>属性</translation></message>
<message><source>Other node</source><translation>相手のノード</translation></message>
<message><source>Leave this operation out</source><translation>この操作を外します</translation></message>
<message><source>node {}</source><translation>ノード{}</translation></message>
<message><source>the word before</source><translation>前の語</translation></message>
<message><source>the word after</source><translation>次の語</translation></message>
<message><source>the rest of the hit</source><translation>ヒットの残り</translation></message>
<message><source>Listing values</source><translation>値を取得中</translation></message>
<message><source>the @ word</source><translation>@の語</translation></message>
<message><source>the word</source><translation>この語</translation></message>
<message><source>Value</source><translation>値</translation></message>
<message><source>Replacement</source><translation>置換後</translation></message>
<message><source>Fix all</source><translation>すべて修正</translation></message>
<message><source>Review</source><translation>レビュー</translation></message>
<message><source>See them before and after</source><translation>変更前と変更後を確認します</translation></message>
<message><source>Looking for others</source><translation>似た箇所を検索中</translation></message>
<message><source>&amp;Fix the others like the last correction</source><translation>直前の修正を似た箇所にも適用(&amp;F)</translation></message>
<message><source>There are no others like the last correction.</source><translation>直前の修正に似た箇所はほかにありません。</translation></message>
<message><source>Fixed {:,} more, as one step.</source><translation>さらに{:,}件を1回の操作で修正しました。</translation></message>
<message><source>{:,} could not be: {}</source><translation>{:,}件は修正できませんでした: {}</translation></message>
<message><source>{:,} more like {}</source><translation>{1}に似た箇所があと{0:,}件</translation></message>
<message><source>Sentence</source><translation>文</translation></message>
<message><source>Source</source><translation>原文</translation></message>
<message><source>Translation</source><translation>翻訳</translation></message>
<message><source>No hits.</source><translation>ヒットはありません。</translation></message>
<message><source>Bilingual concordance</source><translation>対訳コンコーダンス</translation></message>
<message><source>Condition</source><translation>条件</translation></message>
<message><source>Query on the translation</source><translation>訳文に対するクエリ</translation></message>
<message><source>words, CQL or a tree pattern</source><translation>語、CQL、木パターン</translation></message>
<message><source>To the concordance</source><translation>コンコーダンスへ</translation></message>
<message><source>To sort and correct these hits</source><translation>これらのヒットを並べ替えたり修正したりできます</translation></message>
<message><source>Searching</source><translation>検索中</translation></message>
<message><source>Translation has</source><translation>訳文に含む</translation></message>
<message><source>Translation lacks</source><translation>訳文に含まない</translation></message>
<message><source>Export…</source><translation>エクスポート…</translation></message>
<message><source>{:,} hits</source><translation>{:,}件のヒット</translation></message>
<message><source>whose translation lacks {}</source><translation>（訳文に{}を含まない）</translation></message>
<message><source>whose translation has {}</source><translation>（訳文に{}を含む）</translation></message>
<message><source>bilingual concordance</source><translation>対訳コンコーダンス</translation></message>
<message><source>Search above, and each hit is shown here with its translation.</source><translation>上で検索すると、各ヒットが訳文とともにここに表示されます。</translation></message>
<message><source>Once</source><translation>1回</translation></message>
<message><source>Optional</source><translation>省略可</translation></message>
<message><source>Once or more</source><translation>1回以上</translation></message>
<message><source>Any number of times, or not at all</source><translation>0回以上</translation></message>
<message><source>Directly after</source><translation>直後</translation></message>
<message><source>Up to 1 word between</source><translation>間に1語まで</translation></message>
<message><source>Up to 2 words between</source><translation>間に2語まで</translation></message>
<message><source>Up to 3 words between</source><translation>間に3語まで</translation></message>
<message><source>Up to 5 words between</source><translation>間に5語まで</translation></message>
<message><source>Anywhere later in the sentence</source><translation>文中の後方どこでも</translation></message>
<message><source>is</source><translation>一致</translation></message>
<message><source>is not</source><translation>不一致</translation></message>
<message><source>is a kind of</source><translation>下位分類も含む</translation></message>
<message><source>is no kind of</source><translation>下位分類ごと除く</translation></message>
<message><source>starts with</source><translation>前方一致</translation></message>
<message><source>does not start with</source><translation>前方一致を除く</translation></message>
<message><source>ends with</source><translation>後方一致</translation></message>
<message><source>does not end with</source><translation>後方一致を除く</translation></message>
<message><source>contains</source><translation>含む</translation></message>
<message><source>does not contain</source><translation>含まない</translation></message>
<message><source>matches</source><translation>マッチ</translation></message>
<message><source>does not match</source><translation>マッチしない</translation></message>
<message><source>{} times</source><translation>{}回</translation></message>
<message><source>{}
between</source><translation>間に
{}語</translation></message>
<message><source>Comparison</source><translation>比較</translation></message>
<message><source>How the value is compared</source><translation>値の比較方法</translation></message>
<message><source>Remove this condition</source><translation>この条件を削除</translation></message>
<message><source>Ignore letter case</source><translation>大文字と小文字を区別しない</translation></message>
<message><source>Ignore accents</source><translation>アクセント記号を区別しない</translation></message>
<message><source>Key</source><translation>キー</translation></message>
<message><source>Key {}</source><translation>キーにする{}</translation></message>
<message><source>The {} that is selected in each hit, and that a replacement changes</source><translation>各ヒットで選択され、置換の対象になる{}です</translation></message>
<message><source>Add a condition</source><translation>条件を追加</translation></message>
<message><source>Add a condition (Shift+Enter)</source><translation>条件を追加（Shift+Enter）</translation></message>
<message><source>Remove this {}</source><translation>この{}を削除</translation></message>
<message><source>Distance from the word before</source><translation>前の語からの距離</translation></message>
<message><source>How many times this word occurs</source><translation>この語の繰り返し回数</translation></message>
<message><source>Word {}</source><translation>語{}</translation></message>
<message><source>, any case</source><translation>、大小無視</translation></message>
<message><source>, any accents</source><translation>、アクセント無視</translation></message>
<message><source>expression</source><translation>正規表現</translation></message>
<message><source>any</source><translation>任意</translation></message>
<message><source>More attributes</source><translation>その他の属性</translation></message>
<message><source>Features</source><translation>素性</translation></message>
<message><source>optional</source><translation>省略可</translation></message>
<message><source>then</source><translation>直後</translation></message>
<message><source>later</source><translation>後方</translation></message>
<message><source>{} a regular expression</source><translation>正規表現に{}</translation></message>
<message><source>Another range…</source><translation>範囲を指定…</translation></message>
<message><source>no limit</source><translation>上限なし</translation></message>
<message><source>OK</source><translation>OK</translation></message>
<message><source>At &amp;least</source><translation>最小(&amp;L)</translation></message>
<message><source>At &amp;most</source><translation>最大(&amp;M)</translation></message>
<message><source>Word boxes</source><translation>語のボックス</translation></message>
<message><source>Add a word</source><translation>語を追加</translation></message>
<message><source>Add a box for the next word (Ctrl+Enter)</source><translation>次の語のボックスを追加（Ctrl+Enter）</translation></message>
<message><source>Sentence start</source><translation>文頭</translation></message>
<message><source>The first box is the first word of its sentence</source><translation>最初のボックスを文の最初の語に限ります</translation></message>
<message><source>Sentence end</source><translation>文末</translation></message>
<message><source>The last box is the last word of its sentence, and punctuation counts as a word</source><translation>最後のボックスを文の最後の語に限ります。句読点も1語と数えます</translation></message>
<message><source>This query is too long to show as boxes.</source><translation>このクエリは長すぎてボックスで表示できません。</translation></message>
<message><source>Indexes on the &amp;disk…</source><translation>ディスク上の索引(&amp;D)…</translation></message>
<message><source>Indexes on the disk</source><translation>ディスク上の索引</translation></message>
<message><source>An index is built again when it is needed. Clearing it loses no edit and no history.</source><translation>索引は必要になったときに作り直されます。削除しても編集内容や履歴は失われません。</translation></message>
<message><source>Clear the &amp;selected</source><translation>選択した索引を削除(&amp;S)</translation></message>
<message><source>Clear &amp;all</source><translation>すべて削除(&amp;A)</translation></message>
<message><source>Measuring the indexes</source><translation>索引のサイズを計算中</translation></message>
<message><source>{} in {}</source><translation>{0}（{1}）</translation></message>
<message><source>Corpus</source><translation>コーパス</translation></message>
<message><source>Size</source><translation>サイズ</translation></message>
<message><source>Last written</source><translation>最終更新</translation></message>
<message><source>Dictionaries, parses and alignments</source><translation>辞書・解析結果・アラインメント</translation></message>
<message><source>Sentence layers</source><translation>文の層</translation></message>
<message><source>chunk label</source><translation>チャンクのラベル</translation></message>
<message><source>chunk relation</source><translation>チャンクの関係</translation></message>
<message><source>content word</source><translation>内容語</translation></message>
<message><source>function word</source><translation>機能語</translation></message>
<message><source>new feature</source><translation>新しい素性</translation></message>
<message><source>Cannot tell the format of {}. A chart is .svg or .png.</source><translation>{}の形式を判別できません。グラフは.svgか.pngで保存します。</translation></message>
<message><source>A chart has up to {} rows, and this has {:,}. Filter or limit them.</source><translation>グラフにできるのは{}行までですが、{:,}行あります。絞り込むか、行数を制限してください。</translation></message>
<message><source>Hits from the start to the end of each document</source><translation>各文書の先頭から末尾までのヒットの位置</translation></message>
<message><source>{}, per million tokens</source><translation>{}（100万トークンあたり）</translation></message>
<message><source>Hits along the corpus</source><translation>コーパス内のヒットの推移</translation></message>
<message><source>Relations</source><translation>関係</translation></message>
<message><source>Sentence lengths</source><translation>文の長さ</translation></message>
<message><source>Document sizes</source><translation>文書の大きさ</translation></message>
<message><source>Checked sentences</source><translation>確認済みの文</translation></message>
<message><source>Chart</source><translation>グラフ</translation></message>
<message><source>chart</source><translation>グラフ</translation></message>
<message><source>What to draw</source><translation>グラフの内容</translation></message>
<message><source>Metadata</source><translation>メタデータ</translation></message>
<message><source>What the bars show</source><translation>棒が表す値</translation></message>
<message><source>Show</source><translation>表示</translation></message>
<message><source>Picture…</source><translation>画像…</translation></message>
<message><source>Export the chart as SVG or PNG</source><translation>グラフをSVGかPNGでエクスポートします</translation></message>
<message><source>Export the &amp;picture…</source><translation>画像をエクスポート(&amp;P)…</translation></message>
<message><source>All {}</source><translation>すべて（{}）</translation></message>
<message><source>The first {}</source><translation>最初の{}</translation></message>
<message><source>Export the chart</source><translation>グラフをエクスポート</translation></message>
<message><source>per million tokens</source><translation>100万トークンあたり</translation></message>
<message><source>as counts</source><translation>件数</translation></message>
<message><source>There is no chart to export yet.</source><translation>エクスポートできるグラフがまだありません。</translation></message>
<message><source>Exported to {}</source><translation>{}にエクスポートしました</translation></message>
<message><source>Nothing is broken. A team's own tag sets and rules go under [tagsets] and [rules] in corpusgui.toml.</source><translation>問題は見つかりませんでした。チーム独自のタグセットと規則は、corpusgui.tomlの[tagsets]と[rules]に書けます。</translation></message>
<message><source>Kind</source><translation>種類</translation></message>
<message><source>Cause</source><translation>原因</translation></message>
<message><source>File</source><translation>ファイル</translation></message>
<message><source>The corpus was not checked.</source><translation>コーパスを検査できませんでした。</translation></message>
<message><source>Checks</source><translation>検査</translation></message>
<message><source>Filter</source><translation>絞り込み</translation></message>
<message><source>Crossing arcs</source><translation>交差するアーク</translation></message>
<message><source>List crossing arcs too. They are only a hint.</source><translation>交差するアークも参考として表示します。</translation></message>
<message><source>As hits</source><translation>ヒットとして開く</translation></message>
<message><source>Open this rule's hits, to correct them as a batch</source><translation>この規則のヒットを開き、一括修正できるようにします</translation></message>
<message><source>Problems</source><translation>問題</translation></message>
<message><source>Checking…</source><translation>検査しています…</translation></message>
<message><source>Check again</source><translation>再検査</translation></message>
<message><source>No rows pass the filter.</source><translation>条件に合う行はありません。</translation></message>
<message><source>problems</source><translation>問題</translation></message>
<message><source>&amp;Checks</source><translation>検査(&amp;C)</translation></message>
<message><source>Next pro&amp;blem</source><translation>次の問題(&amp;B)</translation></message>
<message><source>Previous proble&amp;m</source><translation>前の問題(&amp;M)</translation></message>
<message><source>All kinds</source><translation>すべての種類</translation></message>
<message><source>All problems</source><translation>すべての問題</translation></message>
<message><source>Compare with a folder</source><translation>フォルダーと比較</translation></message>
<message><source>Compare with a file</source><translation>ファイルと比較</translation></message>
<message><source>Compare with a &amp;file…</source><translation>ファイルと比較(&amp;F)…</translation></message>
<message><source>Compare with a f&amp;older…</source><translation>フォルダーと比較(&amp;O)…</translation></message>
<message><source>Compare with the &amp;saved files</source><translation>保存済みのファイルと比較(&amp;S)</translation></message>
<message><source>Settle mer&amp;ge conflicts</source><translation>マージの競合を解決(&amp;G)</translation></message>
<message><source>confusion table</source><translation>混同行列</translation></message>
<message><source>Shape</source><translation>表示形式</translation></message>
<message><source>Open in the &amp;concordance</source><translation>コンコーダンスで開く(&amp;C)</translation></message>
<message><source>Double-click to take just this from 2</source><translation>ダブルクリックすると、この相違だけを2から採用します</translation></message>
<message><source>Show all</source><translation>すべて表示</translation></message>
<message><source>Keep my edit</source><translation>自分の編集を残す</translation></message>
<message><source>Take neither, and go to the next</source><translation>どちらも採用せず、次へ進みます</translation></message>
<message><source>Show the editor in place of the first tree</source><translation>1つ目の木の代わりにエディターを表示します</translation></message>
<message><source>Compare again</source><translation>再比較</translation></message>
<message><source>With the corpus as it is now</source><translation>現在のコーパスと比較します</translation></message>
<message><source>No sentence differs.</source><translation>相違のある文はありません。</translation></message>
<message><source>Table</source><translation>表</translation></message>
<message><source>Pairs that differ</source><translation>不一致の組</translation></message>
<message><source>By label</source><translation>ラベル別</translation></message>
<message><source>Double-click a count to see its sentences.</source><translation>件数をダブルクリックすると、その文が表示されます。</translation></message>
<message><source>There are no labels to compare.</source><translation>比較できるラベルがありません。</translation></message>
<message><source>Measure</source><translation>指標</translation></message>
<message><source>Precision</source><translation>適合率</translation></message>
<message><source>Recall</source><translation>再現率</translation></message>
<message><source>Accuracy</source><translation>正解率</translation></message>
<message><source>Kappa</source><translation>カッパ係数</translation></message>
<message><source>Same</source><translation>一致</translation></message>
<message><source>In 1</source><translation>1の件数</translation></message>
<message><source>In 2</source><translation>2の件数</translation></message>
<message><source>Sentences that differ</source><translation>相違のある文</translation></message>
<message><source>Differences</source><translation>相違</translation></message>
<message><source>Scores</source><translation>スコア</translation></message>
<message><source>Comparing…</source><translation>比較しています…</translation></message>
<message><source>Taking</source><translation>採用中</translation></message>
<message><source>Sentences</source><translation>文</translation></message>
<message><source>Confusions</source><translation>混同</translation></message>
<message><source>Finding</source><translation>検索中</translation></message>
<message><source>edit</source><translation>編集</translation></message>
<message><source>The scores</source><translation>スコア</translation></message>
<message><source>Every difference</source><translation>すべての相違</translation></message>
<message><source>comparison</source><translation>比較結果</translation></message>
<message><source>Taken</source><translation>採用</translation></message>
<message><source>Word</source><translation>語</translation></message>
<message><source>What</source><translation>対象</translation></message>
<message><source>All conflicts are settled. Save, and then git add the files.</source><translation>すべての競合を解決しました。保存してから、ファイルをgit addしてください。</translation></message>
<message><source>has no such sentence</source><translation>該当する文がありません</translation></message>
<message><source>in the corpus now</source><translation>現在のコーパスの内容</translation></message>
<message><source>Take this ({})</source><translation>こちらを採用（{}）</translation></message>
<message><source>Make the corpus say this, and go to the next. Key: {}</source><translation>この内容をコーパスに反映し、次へ進みます。キー: {}</translation></message>
<message><source>Values in the corpus</source><translation>コーパス中の値</translation></message>
<message><source>Choose a kind of search above, and press Enter. F1 shows examples.

To read instead, click a document.</source><translation>上で検索の種類を選び、Enterを押してください。F1で例を表示します。

本文を読むには、文書をクリックします。</translation></message>
<message><source>No hits.

Words match whole tokens. To find a phrase however it is segmented, choose Text.</source><translation>ヒットはありません。

「語」はトークン全体に一致します。区切り方に関係なく探すには「テキスト」を選んでください。</translation></message>
<message><source>Corpus order</source><translation>コーパス順</translation></message>
<message><source>Left context</source><translation>左文脈</translation></message>
<message><source>Right context</source><translation>右文脈</translation></message>
<message><source>Tag</source><translation>タグ</translation></message>
<message><source>Concordance</source><translation>コンコーダンス</translation></message>
<message><source>Sort by</source><translation>並べ替えの基準</translation></message>
<message><source>Attribute to sort by</source><translation>並べ替えに使う属性</translation></message>
<message><source>Attribute under the words</source><translation>語の下に表示する属性</translation></message>
<message><source>Correct…</source><translation>修正…</translation></message>
<message><source>The ticked hits, or else all (Ctrl+R)</source><translation>選択したヒットが対象です。選択がなければすべてが対象です（Ctrl+R）</translation></message>
<message><source>More</source><translation>その他</translation></message>
<message><source>Sorting</source><translation>並べ替え中</translation></message>
<message><source>Sort</source><translation>並べ替え</translation></message>
<message><source>Listing the metadata</source><translation>メタデータを取得中</translation></message>
<message><source>sampled from {:,} with seed {}</source><translation>（{:,}件からシード{}で抽出）</translation></message>
<message><source>Reading the values</source><translation>値を読み込み中</translation></message>
<message><source>Following the outside change</source><translation>外部の変更を反映中</translation></message>
<message><source>Choosing hits</source><translation>ヒットを選別中</translation></message>
<message><source>, {:,} ticked</source><translation>、{:,}件を選択中</translation></message>
<message><source>Under words</source><translation>語の下</translation></message>
<message><source>{} in changed sentences left the list.</source><translation>変更された文にあった{}を一覧から除きました。</translation></message>
<message><source>{} left the list. More has “Put back”.</source><translation>{}を一覧から除きました。「その他」から戻せます。</translation></message>
<message><source>Files changed outside.</source><translation>ファイルが外部で変更されました。</translation></message>
<message><source>Search again for new hits.</source><translation>新しいヒットを得るには再検索してください。</translation></message>
<message><source>Changed both here and outside</source><translation>ここと外部の両方で変更されています</translation></message>
<message><source>Keep mine</source><translation>自分の変更を残す</translation></message>
<message><source>Keep theirs</source><translation>外部の変更を残す</translation></message>
<message><source>Decide later</source><translation>後で決める</translation></message>
<message><source>(and {:,} more)</source><translation>（ほか{:,}件）</translation></message>
<message><source>Mine</source><translation>自分の変更</translation></message>
<message><source>Theirs, now in the file</source><translation>外部の変更（現在のファイル）</translation></message>
<message><source>this sentence cannot be found. If it comes back, so does your edit.</source><translation>この文が見つかりません。文が戻れば、編集も戻ります。</translation></message>
<message><source>Settling</source><translation>解決中</translation></message>
<message><source>Export the {}</source><translation>{}をエクスポート</translation></message>
<message><source>Editing</source><translation>編集中</translation></message>
<message><source>Undoing</source><translation>元に戻しています</translation></message>
<message><source>Redoing</source><translation>やり直しています</translation></message>
<message><source>Finding the change</source><translation>変更箇所を検索中</translation></message>
<message><source>{}. UD wants a graph in every sentence: see Edit &gt; Dependencies &gt; Fill in the enhanced graphs.</source><translation>{}。UDでは全文に拡張係り受けが必要です。「編集 &gt; 係り受け &gt; 拡張係り受けを補完」を使ってください。</translation></message>
<message><source>Looking for outside changes</source><translation>外部の変更を確認中</translation></message>
<message><source>In the sentence {}: {}</source><translation>文{}: {}</translation></message>
<message><source>Undid {}</source><translation>元に戻しました: {}</translation></message>
<message><source>Redid {}</source><translation>やり直しました: {}</translation></message>
<message><source>Document</source><translation>文書</translation></message>
<message><source>Checked</source><translation>確認済み</translation></message>
<message><source>Checked, note</source><translation>確認済み・メモ</translation></message>
<message><source>Documents</source><translation>文書</translation></message>
<message><source>Sentences of the document</source><translation>文書内の文</translation></message>
<message><source>{:,} of {} checked</source><translation>{1}のうち{0:,}文を確認済み</translation></message>
<message><source>Counting the checked sentences</source><translation>確認済みの文を集計中</translation></message>
<message><source>Has unsaved edits</source><translation>未保存の編集があります</translation></message>
<message><source>&amp;Words</source><translation>語(&amp;W)</translation></message>
<message><source>Chun&amp;ks</source><translation>チャンク(&amp;K)</translation></message>
<message><source>&amp;Dependencies</source><translation>係り受け(&amp;D)</translation></message>
<message><source>Spans, &amp;links and groups</source><translation>スパン・リンク・グループ(&amp;L)</translation></message>
<message><source>&amp;Phrases</source><translation>句(&amp;P)</translation></message>
<message><source>&amp;Sentence and document</source><translation>文と文書(&amp;S)</translation></message>
<message><source>Re&amp;move what is selected	Del</source><translation>選択したものを削除(&amp;M)	Del</translation></message>
<message><source>Repe&amp;at the last edit</source><translation>直前の編集を繰り返す(&amp;A)</translation></message>
<message><source>Copied the tree into the enhanced graph of {}.</source><translation>{}の拡張係り受けに基本の木をコピーしました。</translation></message>
<message><source>Change the &amp;tag…</source><translation>タグを変更(&amp;T)…</translation></message>
<message><source>Change the &amp;lemma…</source><translation>見出し語を変更(&amp;L)…</translation></message>
<message><source>Pick a lexicon &amp;entry…</source><translation>語彙表の項目を選ぶ(&amp;E)…</translation></message>
<message><source>Add a &amp;feature…</source><translation>素性を追加(&amp;F)…</translation></message>
<message><source>Set &amp;any attribute…</source><translation>任意の属性を設定(&amp;A)…</translation></message>
<message><source>&amp;Retype the word…</source><translation>語を入力し直す(&amp;R)…</translation></message>
<message><source>&amp;Split the word…</source><translation>語を分割(&amp;S)…</translation></message>
<message><source>&amp;Join words</source><translation>語を結合(&amp;J)</translation></message>
<message><source>&amp;Insert a word after…</source><translation>後ろに語を挿入(&amp;I)…</translation></message>
<message><source>Insert a word &amp;before…</source><translation>前に語を挿入(&amp;B)…</translation></message>
<message><source>&amp;Delete the word</source><translation>語を削除(&amp;D)</translation></message>
<message><source>Make a &amp;multiword…</source><translation>複合トークンを作成(&amp;M)…</translation></message>
<message><source>Dissol&amp;ve the multiword</source><translation>複合トークンを解除(&amp;V)</translation></message>
<message><source>Add an empty &amp;node…</source><translation>空ノードを追加(&amp;N)…</translation></message>
<message><source>Rem&amp;ove the empty node</source><translation>空ノードを削除(&amp;O)</translation></message>
<message><source>&amp;Split the chunk here</source><translation>ここでチャンクを分割(&amp;S)</translation></message>
<message><source>&amp;Join chunks</source><translation>チャンクを結合(&amp;J)</translation></message>
<message><source>Move the word to the chunk &amp;before</source><translation>語を前のチャンクへ移動(&amp;B)</translation></message>
<message><source>Move the word to the chunk &amp;after</source><translation>語を次のチャンクへ移動(&amp;A)</translation></message>
<message><source>Change the chunk's &amp;label…</source><translation>チャンクのラベルを変更(&amp;L)…</translation></message>
<message><source>Make this its &amp;content word</source><translation>この語を内容語にする(&amp;C)</translation></message>
<message><source>Make this its &amp;function word</source><translation>この語を機能語にする(&amp;F)</translation></message>
<message><source>&amp;Make a chunk…</source><translation>チャンクを作成(&amp;M)…</translation></message>
<message><source>&amp;Remove the chunk</source><translation>チャンクを削除(&amp;R)</translation></message>
<message><source>Add a chunk la&amp;yer…</source><translation>チャンク層を追加(&amp;Y)…</translation></message>
<message><source>Change the &amp;head…</source><translation>係り先を変更(&amp;H)…</translation></message>
<message><source>Change the re&amp;lation…</source><translation>関係を変更(&amp;L)…</translation></message>
<message><source>Make it the &amp;root</source><translation>ルートにする(&amp;R)</translation></message>
<message><source>Re&amp;verse the arc</source><translation>アークを反転(&amp;V)</translation></message>
<message><source>Add an &amp;enhanced arc…</source><translation>拡張アークを追加(&amp;E)…</translation></message>
<message><source>&amp;Move the enhanced arc…</source><translation>拡張アークを付け替える(&amp;M)…</translation></message>
<message><source>Rel&amp;abel the enhanced arc…</source><translation>拡張アークのラベルを変更(&amp;A)…</translation></message>
<message><source>Rem&amp;ove the enhanced arc</source><translation>拡張アークを削除(&amp;O)</translation></message>
<message><source>&amp;Fill in the enhanced graphs</source><translation>拡張係り受けを補完(&amp;F)</translation></message>
<message><source>Make a &amp;span…</source><translation>スパンを作成(&amp;S)…</translation></message>
<message><source>&amp;Fit the span to the selection</source><translation>スパンを選択範囲に合わせる(&amp;F)</translation></message>
<message><source>Rel&amp;abel the span…</source><translation>スパンのラベルを変更(&amp;A)…</translation></message>
<message><source>&amp;Remove the span</source><translation>スパンを削除(&amp;R)</translation></message>
<message><source>Start or finish a &amp;link</source><translation>リンクを開始・確定(&amp;L)</translation></message>
<message><source>Link to an &amp;omitted argument…</source><translation>省略された項へリンク(&amp;O)…</translation></message>
<message><source>Change the link's &amp;target…</source><translation>リンク先を変更(&amp;T)…</translation></message>
<message><source>Relabel the lin&amp;k…</source><translation>リンクのラベルを変更(&amp;K)…</translation></message>
<message><source>Remo&amp;ve the link</source><translation>リンクを削除(&amp;V)</translation></message>
<message><source>Make a &amp;group…</source><translation>グループを作成(&amp;G)…</translation></message>
<message><source>Change the group's &amp;members…</source><translation>グループの要素を変更(&amp;M)…</translation></message>
<message><source>Relabel the gro&amp;up…</source><translation>グループのラベルを変更(&amp;U)…</translation></message>
<message><source>Remove the grou&amp;p</source><translation>グループを削除(&amp;P)</translation></message>
<message><source>&amp;Group into a phrase…</source><translation>句にまとめる(&amp;G)…</translation></message>
<message><source>&amp;Ungroup the phrase</source><translation>句を解除(&amp;U)</translation></message>
<message><source>&amp;Relabel the phrase…</source><translation>句のラベルを変更(&amp;R)…</translation></message>
<message><source>&amp;Move under another phrase…</source><translation>別の句の下へ移動(&amp;M)…</translation></message>
<message><source>&amp;Split the sentence here</source><translation>ここで文を分割(&amp;S)</translation></message>
<message><source>&amp;Join with the next sentence</source><translation>次の文と結合(&amp;J)</translation></message>
<message><source>&amp;Insert a sentence after…</source><translation>後ろに文を挿入(&amp;I)…</translation></message>
<message><source>Insert a sentence &amp;before…</source><translation>前に文を挿入(&amp;B)…</translation></message>
<message><source>&amp;Delete the sentence</source><translation>文を削除(&amp;D)</translation></message>
<message><source>Sentence &amp;metadata…</source><translation>文のメタデータ(&amp;M)…</translation></message>
<message><source>D&amp;ocument metadata…</source><translation>文書のメタデータ(&amp;O)…</translation></message>
<message><source>Leave a &amp;note…</source><translation>メモを残す(&amp;N)…</translation></message>
<message><source>&amp;Checked</source><translation>確認済み(&amp;C)</translation></message>
<message><source>Mark as checked and &amp;go on</source><translation>確認済みにして次へ(&amp;G)</translation></message>
<message><source>Select an &amp;item at the word…</source><translation>この語にある要素を選択(&amp;I)…</translation></message>
<message><source>K&amp;eep this selected</source><translation>選択を保持(&amp;E)</translation></message>
<message><source>Keys for &amp;tags…</source><translation>タグのキー割り当て(&amp;T)…</translation></message>
<message><source>{} Convert…</source><translation>{} 変換…</translation></message>
<message><source>&amp;Change the selected value…</source><translation>選択した値を変更(&amp;C)…</translation></message>
<message><source>&amp;Point at the head</source><translation>係り先を指して選ぶ(&amp;P)</translation></message>
<message><source>Nothing here applies to the selection</source><translation>選択範囲に使える操作はありません</translation></message>
<message><source>Move {} under</source><translation>{}の移動先</translation></message>
<message><source>Select which?</source><translation>どれを選択しますか？</translation></message>
<message><source>Label of the {} {}</source><translation>{}{}のラベル</translation></message>
<message><source>Fit the span to {}</source><translation>スパンを{}に合わせる</translation></message>
<message><source>Which span?</source><translation>どのスパンですか？</translation></message>
<message><source>Select the words that the span should have. They must overlap it.</source><translation>スパンに含める語を、そのスパンと重なるように選択してください。</translation></message>
<message><source>Move {} to {}</source><translation>{}を{}へ移動</translation></message>
<message><source>There is no span, link, group, phrase or other item at this word.</source><translation>この語にはスパン、リンク、グループ、句などの要素がありません。</translation></message>
<message><source>Add the {} {}: {}</source><translation>{}{}を追加: {}</translation></message>
<message><source>A link cannot leave its document. Esc gives it up.</source><translation>文書をまたぐリンクは作れません。Escで中止できます。</translation></message>
<message><source>The words at one end of the link have changed since it was started. Start it again.</source><translation>リンクを開始した後で端の語が変わりました。最初からやり直してください。</translation></message>
<message><source>Go to the other end of the link first. Esc gives it up.</source><translation>先にリンクのもう一方の端へ移動してください。Escで中止できます。</translation></message>
<message><source>Point the link {} at {}</source><translation>リンク{}の先を{}に変更</translation></message>
<message><source>New target of {}</source><translation>{}の新しいリンク先</translation></message>
<message><source>Select two members or more, with Ctrl+click or “Keep this selected”.</source><translation>Ctrl+クリックか「選択を保持」で、要素を2つ以上選択してください。</translation></message>
<message><source>Change the members of {}</source><translation>{}の要素を変更</translation></message>
<message><source>Members of {}</source><translation>{}の要素</translation></message>
<message><source>the top</source><translation>最上位</translation></message>
<message><source>This sentence has no phrases.</source><translation>この文には句がありません。</translation></message>
<message><source>Label of the link {}</source><translation>リンク{}のラベル</translation></message>
<message><source>omitted</source><translation>省略</translation></message>
<message><source>There is no other phrase to move it to.</source><translation>移動先にできる句がほかにありません。</translation></message>
<message><source>(no phrase)</source><translation>（句の外）</translation></message>
<message><source>Add the link {}: {}</source><translation>リンク{}を追加: {}</translation></message>
<message><source>(omitted)</source><translation>（省略）</translation></message>
<message><source>take out</source><translation>外す</translation></message>
<message><source>add</source><translation>追加</translation></message>
<message><source>(no label)</source><translation>（ラベルなし）</translation></message>
<message><source>Which field of the {}? Type a name for a new one</source><translation>{}のどのフィールドですか？ 名前を入力すると追加できます</translation></message>
<message><source>Words of the new sentence, with spaces</source><translation>新しい文の語（スペース区切り）</translation></message>
<message><source>Deleted the sentence {}</source><translation>文{}を削除しました</translation></message>
<message><source>Set the document's {}</source><translation>文書の{}を設定</translation></message>
<message><source>Remove the document's {}</source><translation>文書の{}を削除</translation></message>
<message><source>The {}'s {}</source><translation>{}の{}</translation></message>
<message><source>Joined the sentence with the next</source><translation>次の文と結合しました</translation></message>
<message><source>Set the sentence's {}</source><translation>文の{}を設定</translation></message>
<message><source>Remove the sentence's {}</source><translation>文の{}を削除</translation></message>
<message><source>Inserted a sentence</source><translation>文を挿入しました</translation></message>
<message><source>(remove it)</source><translation>（削除）</translation></message>
<message><source>Delete {}</source><translation>{}を削除</translation></message>
<message><source>Which attribute of {}?</source><translation>{}のどの属性ですか？</translation></message>
<message><source>Split {}: type its first part</source><translation>{}を分割: 前半を入力</translation></message>
<message><source>Join {}</source><translation>{}を結合</translation></message>
<message><source>The words in {}, with spaces</source><translation>{}を構成する語（スペース区切り）</translation></message>
<message><source>Make {} the head of {}</source><translation>{}を{}の係り先にする</translation></message>
<message><source>Entry for {}</source><translation>{}の項目</translation></message>
<message><source>New word before {}</source><translation>{}の前に入れる語</translation></message>
<message><source>New word after {}</source><translation>{}の後ろに入れる語</translation></message>
<message><source>Make the multiword {}</source><translation>複合トークン{}を作成</translation></message>
<message><source>How is {} written?</source><translation>{}の表記</translation></message>
<message><source>Add the empty node {}</source><translation>空ノード{}を追加</translation></message>
<message><source>Empty node after {}</source><translation>{}の後ろの空ノード</translation></message>
<message><source>Split the chunk {}</source><translation>チャンク{}を分割</translation></message>
<message><source>Join chunks at {}</source><translation>{}でチャンクを結合</translation></message>
<message><source>Make {} the {} of its chunk</source><translation>{}をチャンクの{}にする</translation></message>
<message><source>Make the chunk {}</source><translation>チャンク{}を作成</translation></message>
<message><source>In which layer?</source><translation>どの層ですか？</translation></message>
<message><source>This sentence has no chunk layer. Add one first.</source><translation>この文にはチャンク層がありません。先に追加してください。</translation></message>
<message><source>Name of the new layer</source><translation>新しい層の名前</translation></message>
<message><source>This chunk has too few words.</source><translation>このチャンクは語が足りません。</translation></message>
<message><source>Make {} the root</source><translation>{}をルートにする</translation></message>
<message><source>Add the enhanced arc {} → {}</source><translation>拡張アーク{} → {}を追加</translation></message>
<message><source>Enhanced head of {}</source><translation>{}の拡張係り先</translation></message>
<message><source>Move the enhanced arc {}</source><translation>拡張アーク{}を付け替える</translation></message>
<message><source>Remove the {}</source><translation>{}を削除</translation></message>
<message><source>{} is a single character.</source><translation>{}は1文字です。</translation></message>
<message><source>This is the last word. Select the first of the words to join.</source><translation>これは最後の語です。結合する最初の語を選択してください。</translation></message>
<message><source>Insert {}</source><translation>{}を挿入</translation></message>
<message><source>Read {} as {}</source><translation>{}を{}に展開</translation></message>
<message><source>Move {} to the chunk after</source><translation>{}を次のチャンクへ移動</translation></message>
<message><source>Move {} to the chunk before</source><translation>{}を前のチャンクへ移動</translation></message>
<message><source>Label of the new chunk</source><translation>新しいチャンクのラベル</translation></message>
<message><source>Remove the chunk {}</source><translation>チャンク{}を削除</translation></message>
<message><source>This sentence has no words.</source><translation>この文には語がありません。</translation></message>
<message><source>Add the chunk layer {}</source><translation>チャンク層{}を追加</translation></message>
<message><source>{} has no head to change places with.</source><translation>{}には入れ替える係り先がありません。</translation></message>
<message><source>Relation of {} → {}</source><translation>{} → {}の関係</translation></message>
<message><source>New head for {}</source><translation>{}の新しい係り先</translation></message>
<message><source>A multiword has two words or more, with spaces between them.</source><translation>複合トークンには、スペースで区切った2語以上が必要です。</translation></message>
<message><source>Which word starts the new chunk?</source><translation>新しいチャンクはどの語から始めますか？</translation></message>
<message><source>Which is the {}?</source><translation>{}はどれですか？</translation></message>
<message><source>There is no chunk after this one.</source><translation>この後ろにチャンクはありません。</translation></message>
<message><source>There is no chunk before this one.</source><translation>この前にチャンクはありません。</translation></message>
<message><source>root</source><translation>ルート</translation></message>
<message><source>Letting go here changes nothing.</source><translation>ここで離すと何も変わりません。</translation></message>
<message><source>Click to go to {}.</source><translation>クリックすると{}へ移動します。</translation></message>
<message><source>Click here, and then on the head. With Ctrl, that adds an enhanced arc.</source><translation>ここをクリックしてから係り先をクリックします。Ctrlを押しながらだと拡張アークを追加します。</translation></message>
<message><source>Set the {} to</source><translation>{}を設定:</translation></message>
<message><source>There is no head at that distance from {}.</source><translation>{}からその距離には係り先がありません。</translation></message>
<message><source>The edit before was not made. {}</source><translation>直前の編集は行われませんでした。{}</translation></message>
<message><source>Attach {} later</source><translation>{}つ後ろに係ける</translation></message>
<message><source>Attach {} earlier</source><translation>{}つ前に係ける</translation></message>
<message><source>The sentence for print: no colours, no margin</source><translation>印刷用の文（色と左の見出しなし）</translation></message>
<message><source>Export</source><translation>エクスポート</translation></message>
<message><source>&amp;What</source><translation>対象(&amp;W)</translation></message>
<message><source>F&amp;ormat</source><translation>形式(&amp;O)</translation></message>
<message><source>This is inside the corpus folder, so it would become part of the corpus.</source><translation>コーパスのフォルダー内なので、このファイルもコーパスの一部になります。</translation></message>
<message><source>The whole corpus</source><translation>コーパス全体</translation></message>
<message><source>Export the corpus</source><translation>コーパスをエクスポート</translation></message>
<message><source>Convert to native XML, and open it</source><translation>ネイティブXMLに変換して開く</translation></message>
<message><source>Export the drawing</source><translation>図をエクスポート</translation></message>
<message><source>Export without them</source><translation>除いてエクスポート</translation></message>
<message><source>Cancel</source><translation>キャンセル</translation></message>
<message><source>This format has no place for:
{}

The native XML holds every layer that is shown.</source><translation>この形式には次の情報を保存できません。
{}

ネイティブXMLなら、表示されているすべての層を保存できます。</translation></message>
<message><source>A file with this name exists, and will be replaced.</source><translation>同じ名前のファイルがあり、置き換えられます。</translation></message>
<message><source>The selected {}</source><translation>選択した{}</translation></message>
<message><source>The sentences of all {}</source><translation>全{}を含む文</translation></message>
<message><source>The sentences of the ticked {}</source><translation>選択した{}を含む文</translation></message>
<message><source>The ticked {}</source><translation>選択した{}</translation></message>
<message><source>Export the concordance</source><translation>コンコーダンスをエクスポート</translation></message>
<message><source>The sentence on show</source><translation>表示中の文</translation></message>
<message><source>{:,} documents</source><translation>{:,}文書</translation></message>
<message><source>Exported to {}, without {}</source><translation>{}にエクスポートしました（{}を除く）</translation></message>
<message><source>Something unexpected happened ({}). The edits that you have made are kept.</source><translation>予期しないエラーが発生しました（{}）。これまでの編集は保持されています。</translation></message>
<message><source>Unexpected error</source><translation>予期しないエラー</translation></message>
<message><source>The report holds no text of the corpus, unless its last line quotes some.</source><translation>最後の行が引用している場合を除き、レポートにコーパスの本文は含まれません。</translation></message>
<message><source>&amp;Copy the report</source><translation>レポートをコピー(&amp;C)</translation></message>
<message><source>Report…</source><translation>レポート…</translation></message>
<message><source>Copied</source><translation>コピーしました</translation></message>
<message><source>{:,} of {}</source><translation>{1}のうち{0:,}件</translation></message>
<message><source>Filter: text, pos=VERB, count&gt;=5</source><translation>絞り込み: 文字列、pos=VERB、count&gt;=5</translation></message>
<message><source>Each word must hold: a part of any value, pos=VERB or pos!=PUNCT (regular expressions), or count&gt;=5.</source><translation>すべての条件に合う行を表示します。値の一部、pos=VERBやpos!=PUNCT（正規表現）、count&gt;=5が使えます。</translation></message>
<message><source>The rows and columns on show</source><translation>表示中の行と列</translation></message>
<message><source>Columns</source><translation>列</translation></message>
<message><source>&amp;Open the occurrences	Enter</source><translation>出現箇所を開く(&amp;O)	Enter</translation></message>
<message><source>of {}</source><translation>（{}）</translation></message>
<message><source>{:,} tokens</source><translation>{:,}トークン</translation></message>
<message><source>Counting</source><translation>集計中</translation></message>
<message><source>Choose the columns to show, copy and export</source><translation>表示、コピー、エクスポートする列を選びます</translation></message>
<message><source>Select from 1 to {:,} rows first.</source><translation>先に1～{:,}行を選択してください。</translation></message>
<message><source>There are none.</source><translation>該当するものはありません。</translation></message>
<message><source>The {} shown</source><translation>表示中の{}</translation></message>
<message><source>Click to join these chunks of {}, or drag to move their boundary.</source><translation>クリックで{}のチャンクを結合し、ドラッグで境界を動かします。</translation></message>
<message><source>Make it the root</source><translation>ルートにする</translation></message>
<message><source>Attach {} to {}.</source><translation>{}の係り先を{}にする。</translation></message>
<message><source>Make it a root of the enhanced graph</source><translation>拡張グラフのルートにする</translation></message>
<message><source>Give {} the enhanced head {}.</source><translation>{}の拡張係り先を{}にする。</translation></message>
<message><source>Link to an omitted argument</source><translation>省略された項へリンク</translation></message>
<message><source>Link {} to {}.</source><translation>{}を{}へリンク。</translation></message>
<message><source>Take it out of every constituent</source><translation>すべての句の外へ出す</translation></message>
<message><source>Move {} into {}.</source><translation>{}を{}の中へ移動。</translation></message>
<message><source>Click to split this chunk of {} here.</source><translation>クリックすると、{}のチャンクをここで分割します。</translation></message>
<message><source>Start the chunk at {}.</source><translation>チャンクの先頭を{}にする。</translation></message>
<message><source>Split {} into {} and {}.</source><translation>{}を{}と{}に分割。</translation></message>
<message><source>Join {} and {}.</source><translation>{}と{}を結合。</translation></message>
<message><source>Click between two letters to split a word, or between two words to join them. Esc cancels.</source><translation>文字の間をクリックすると語を分割し、語の間をクリックすると結合します。Escで中止します。</translation></message>
<message><source>The right mouse button offers what can be made of these words.</source><translation>右クリックすると、これらの語に使える操作が表示されます。</translation></message>
<message><source>Make {} the root.</source><translation>{}をルートにする。</translation></message>
<message><source>Choose the head of {}. Esc cancels.</source><translation>{}の係り先を選んでください。Escで中止します。</translation></message>
<message><source>Make {} an enhanced root.</source><translation>{}を拡張グラフのルートにする。</translation></message>
<message><source>Choose an enhanced head for {}. Esc cancels.</source><translation>{}の拡張係り先を選んでください。Escで中止します。</translation></message>
<message><source>Link {} to an omitted argument.</source><translation>{}を省略された項へリンク。</translation></message>
<message><source>Leave {} without a parent.</source><translation>{}を親なしにする。</translation></message>
<message><source>Let go on the new parent of {}. Esc cancels.</source><translation>{}の新しい親の上で離してください。Escで中止します。</translation></message>
<message><source>Drag to move the start of this chunk.</source><translation>ドラッグすると、このチャンクの先頭を動かせます。</translation></message>
<message><source>Join {} before {}</source><translation>{}を{}の前で結合</translation></message>
<message><source>Let go between two other words. Esc cancels.</source><translation>別の語と語の間で離してください。Escで中止します。</translation></message>
<message><source>Let go on a span or a word to link to it. Esc cancels.</source><translation>スパンか語の上で離すとリンクします。Escで中止します。</translation></message>
<message><source>Split {} before {}</source><translation>{}を{}の前で分割</translation></message>
<message><source>Hits</source><translation>ヒット</translation></message>
<message><source>Share</source><translation>割合</translation></message>
<message><source>Groups of hits</source><translation>ヒットのグループ</translation></message>
<message><source>Double-click or Enter opens the concordance</source><translation>ダブルクリックかEnterでコンコーダンスを開きます</translation></message>
<message><source>with {} {}</source><translation>（{}が{}）</translation></message>
<message><source>Change</source><translation>変更</translation></message>
<message><source>Changes appear here. They can be undone even after saving or closing.</source><translation>変更はここに表示されます。保存した後や閉じた後でも元に戻せます。</translation></message>
<message><source>History</source><translation>履歴</translation></message>
<message><source>&amp;History</source><translation>履歴(&amp;H)</translation></message>
<message><source>Review the &amp;unsaved edits</source><translation>未保存の編集をレビュー(&amp;U)</translation></message>
<message><source>↶ {} (undone)</source><translation>↶ {}（元に戻し済み）</translation></message>
<message><source>undone</source><translation>戻し済み</translation></message>
<message><source>Filter the changes</source><translation>変更を絞り込む</translation></message>
<message><source>Dates</source><translation>日付</translation></message>
<message><source>From..to</source><translation>開始日..終了日</translation></message>
<message><source>A day as in 2026-03-31, a range as in 2026-03-01..2026-03-31, or a number of days</source><translation>日付（2026-03-31）、期間（2026-03-01..2026-03-31）、または日数</translation></message>
<message><source>Author</source><translation>作業者</translation></message>
<message><source>Revert</source><translation>取り消す</translation></message>
<message><source>Take back this change alone, as a new change</source><translation>この変更だけを、新しい変更として取り消します</translation></message>
<message><source>Go to the sentence</source><translation>文へ移動</translation></message>
<message><source>Show more</source><translation>さらに表示</translation></message>
<message><source>Reading the history</source><translation>履歴を読み込み中</translation></message>
<message><source>The {} listed</source><translation>一覧の{}</translation></message>
<message><source>Each value that they changed</source><translation>それらが変更した値すべて</translation></message>
<message><source>history</source><translation>履歴</translation></message>
<message><source>not saved</source><translation>未保存</translation></message>
<message><source>Anyone</source><translation>全員</translation></message>
<message><source>Changes</source><translation>変更</translation></message>
<message><source>There are no unsaved edits.</source><translation>未保存の編集はありません。</translation></message>
<message><source>{:,} of {:,}</source><translation>{:,} / {:,}</translation></message>
<message><source>Reverting</source><translation>取り消し中</translation></message>
<message><source>{:,} changes</source><translation>{:,}件の変更</translation></message>
<message><source>Each value that is unsaved</source><translation>未保存の値すべて</translation></message>
<message><source>Write a day as 2026-03-31, a range as 2026-03-01..2026-03-31, or 7 for a week.</source><translation>日付は2026-03-31、期間は2026-03-01..2026-03-31、1週間なら7のように入力してください。</translation></message>
<message><source>When</source><translation>日時</translation></message>
<message><source>Who</source><translation>作業者</translation></message>
<message><source>State</source><translation>状態</translation></message>
<message><source>No changes pass the filter.</source><translation>条件に合う変更はありません。</translation></message>
<message><source>Nothing has been changed.</source><translation>まだ何も変更されていません。</translation></message>
<message><source>Reverted {}</source><translation>取り消しました: {}</translation></message>
<message><source>● Everything unsaved, in {}</source><translation>● 未保存の編集すべて（{}）</translation></message>
<message><source>Show the &amp;wider context</source><translation>前後の文を表示(&amp;W)</translation></message>
<message><source>Take a &amp;sample…</source><translation>無作為抽出(&amp;S)…</translation></message>
<message><source>Take a sample</source><translation>無作為抽出</translation></message>
<message><source>The same search and seed always give the same sample</source><translation>検索とシードが同じなら、常に同じヒットが抽出されます</translation></message>
<message><source>&amp;Hits</source><translation>ヒット数(&amp;H)</translation></message>
<message><source>&amp;Seed</source><translation>シード(&amp;S)</translation></message>
<message><source>&amp;Group by</source><translation>グループ化(&amp;G)</translation></message>
<message><source>Show a &amp;column</source><translation>列を表示(&amp;C)</translation></message>
<message><source>Cop&amp;y</source><translation>コピー(&amp;Y)</translation></message>
<message><source>&amp;Export the table…</source><translation>表をエクスポート(&amp;E)…</translation></message>
<message><source>other attributes</source><translation>その他の属性</translation></message>
<message><source>C&amp;orrect the ticked hits…</source><translation>選択したヒットを修正(&amp;O)…</translation></message>
<message><source>C&amp;orrect all the hits…</source><translation>すべてのヒットを修正(&amp;O)…</translation></message>
<message><source>&amp;Remove the ticked hits from the list</source><translation>選択したヒットを一覧から除く(&amp;R)</translation></message>
<message><source>&amp;Remove this hit from the list</source><translation>このヒットを一覧から除く(&amp;R)</translation></message>
<message><source>&amp;Keep only the ticked hits</source><translation>選択したヒットだけを残す(&amp;K)</translation></message>
<message><source>&amp;Put back the hits last removed</source><translation>直前に除いたヒットを戻す(&amp;P)</translation></message>
<message><source>Inspector</source><translation>インスペクター</translation></message>
<message><source>label</source><translation>ラベル</translation></message>
<message><source>Add a field…</source><translation>フィールドを追加…</translation></message>
<message><source>name</source><translation>名前</translation></message>
<message><source>head</source><translation>係り先</translation></message>
<message><source>of</source><translation>対象</translation></message>
<message><source>under</source><translation>親</translation></message>
<message><source>Add an attribute…</source><translation>属性を追加…</translation></message>
<message><source>(in another sentence)</source><translation>（別の文）</translation></message>
<message><source>Token {}</source><translation>トークン{}</translation></message>
<message><source>no</source><translation>いいえ</translation></message>
<message><source>Add a feature…</source><translation>素性を追加…</translation></message>
<message><source>content</source><translation>内容語</translation></message>
<message><source>function</source><translation>機能語</translation></message>
<message><source>Chunk {} of {}</source><translation>{1}のチャンク{0}</translation></message>
<message><source>(missing)</source><translation>（存在しません）</translation></message>
<message><source>yes</source><translation>はい</translation></message>
<message><source>Span</source><translation>スパン</translation></message>
<message><source>Spans</source><translation>スパン</translation></message>
<message><source>Link</source><translation>リンク</translation></message>
<message><source>Links</source><translation>リンク</translation></message>
<message><source>Group</source><translation>グループ</translation></message>
<message><source>Groups</source><translation>グループ</translation></message>
<message><source>Phrase</source><translation>句</translation></message>
<message><source>Phrases</source><translation>句</translation></message>
<message><source>Multiword</source><translation>複合トークン</translation></message>
<message><source>Multiwords</source><translation>複合トークン</translation></message>
<message><source>Empty node</source><translation>空ノード</translation></message>
<message><source>Empty nodes</source><translation>空ノード</translation></message>
<message><source>enhanced arc</source><translation>拡張アーク</translation></message>
<message><source>Enhanced arc</source><translation>拡張アーク</translation></message>
<message><source>Enhanced arcs</source><translation>拡張アーク</translation></message>
<message><source>Set {}</source><translation>{}を設定</translation></message>
<message><source>Typing: {}</source><translation>入力中: {}</translation></message>
<message><source>✎ {} (was {})</source><translation>✎ {}（元は{}）</translation></message>
<message><source>{}  (✎ nearby)</source><translation>{}（✎ 近くを修正）</translation></message>
<message><source>deleted</source><translation>削除済み</translation></message>
<message><source>changed</source><translation>変更あり</translation></message>
<message><source>(deleted)</source><translation>（削除済み）</translation></message>
<message><source>token {}: </source><translation>トークン{}: </translation></message>
<message><source>Dependency</source><translation>係り受け</translation></message>
<message><source>{} → itself</source><translation>{} → 自分自身</translation></message>
<message><source>{} → missing {}</source><translation>{} → 存在しない{}</translation></message>
<message><source>Enhanced</source><translation>拡張係り受け</translation></message>
<message><source>← {} more</source><translation>← ほか{}件</translation></message>
<message><source>Chunk</source><translation>チャンク</translation></message>
<message><source>Morpheme</source><translation>形態素</translation></message>
<message><source>Learn a model, and &amp;pre-annotate</source><translation>モデルを学習して自動付与(&amp;P)</translation></message>
<message><source>Next to check, by a model's &amp;uncertainty</source><translation>モデルが迷う文から確認(&amp;U)</translation></message>
<message><source>Learning</source><translation>学習</translation></message>
<message><source>Next to check</source><translation>次に確認する文</translation></message>
<message><source>Learning from the checked sentences…</source><translation>確認済みの文から学習しています…</translation></message>
<message><source>Learned from {}</source><translation>{}から学習しました</translation></message>
<message><source>sentences to check</source><translation>確認する文</translation></message>
<message><source>Apply the model (A)</source><translation>モデルを適用（A）</translation></message>
<message><source>To the sentence on show. Ctrl+Z takes it back</source><translation>表示中の文に適用します。Ctrl+Zで元に戻せます</translation></message>
<message><source>Checked (C)</source><translation>確認済み（C）</translation></message>
<message><source>Mark the sentence on show as checked, and go on</source><translation>表示中の文を確認済みにして、次へ進みます</translation></message>
<message><source>{:,} checked sentences</source><translation>確認済みの{:,}文</translation></message>
<message><source>{}. Ordering a sample of the rest</source><translation>{}。残りの文の一部を抽出して並べています</translation></message>
<message><source>Marked as checked</source><translation>確認済みにしました</translation></message>
<message><source>This sentence is checked, so the model leaves it alone.</source><translation>この文は確認済みなので、モデルは変更しません。</translation></message>
<message><source>Applied {}.</source><translation>{}を適用しました。</translation></message>
<message><source>The model would change nothing here.</source><translation>モデルが変更する箇所はありません。</translation></message>
<message><source>Cancelled. The model is trained again at the next correction.</source><translation>中止しました。次に修正したときにモデルを学習し直します。</translation></message>
<message><source>Correct a few sentences, and mark each as checked.</source><translation>いくつかの文を修正し、確認済みにしてください。</translation></message>
<message><source>Choose an attribute, a chunk layer or the spans, and press Train.
The scores on held-out sentences appear here, and Suggest sends what the model would change to the review queue.</source><translation>属性、チャンク層、スパンのいずれかを選び、「訓練」を押してください。
評価用に取り分けた文でのスコアがここに表示されます。「提案」を押すと、モデルによる変更案がレビューに送られます。</translation></message>
<message><source>What to learn</source><translation>学習する対象</translation></message>
<message><source>Learner</source><translation>学習器</translation></message>
<message><source>Attributes to learn from</source><translation>学習に使う属性</translation></message>
<message><source>words and tags</source><translation>語とタグ</translation></message>
<message><source>What the model sees beside the words, such as lemma, xpos. With word, it sees only those.</source><translation>語のほかにモデルが参照する属性です（例: lemma, xpos）。wordと書くと語だけを参照します。</translation></message>
<message><source>Labels to learn</source><translation>学習するラベル</translation></message>
<message><source>all labels</source><translation>全ラベル</translation></message>
<message><source>Only the chunks or spans with these labels, such as PER, ORG</source><translation>これらのラベルのチャンクやスパンだけを学習します（例: PER, ORG）</translation></message>
<message><source>Learn</source><translation>学習</translation></message>
<message><source>from</source><translation>手がかり</translation></message>
<message><source>with</source><translation>手法</translation></message>
<message><source>scores</source><translation>スコア</translation></message>
<message><source>Checked only</source><translation>確認済みのみ</translation></message>
<message><source>Learn only from the sentences that are marked as checked</source><translation>確認済みの文だけから学習します</translation></message>
<message><source>Train</source><translation>訓練</translation></message>
<message><source>{}% of the sentences are held out for the scores</source><translation>文の{}%は評価用に取り分けます</translation></message>
<message><source>Confusion table</source><translation>混同行列</translation></message>
<message><source>Suggest</source><translation>提案</translation></message>
<message><source>Review what it would change in unchecked sentences</source><translation>未確認の文に対する変更案をレビューします</translation></message>
<message><source>Model</source><translation>モデル</translation></message>
<message><source>&amp;Open a model…</source><translation>モデルを開く(&amp;O)…</translation></message>
<message><source>Export the &amp;features…</source><translation>素性をエクスポート(&amp;F)…</translation></message>
<message><source>Exported to {}, with {} beside it</source><translation>{}にエクスポートし、同じ場所に{}を作成しました</translation></message>
<message><source>&amp;Save the model…</source><translation>モデルを保存(&amp;S)…</translation></message>
<message><source>S&amp;core it on these sentences</source><translation>これらの文で評価(&amp;C)</translation></message>
<message><source>There is a {}, with no scores yet.</source><translation>{}があります。スコアはまだありません。</translation></message>
<message><source>Ready: {}.</source><translation>準備ができました: {}。</translation></message>
<message><source>Scoring</source><translation>評価中</translation></message>
<message><source>The model of {}</source><translation>{}のモデル</translation></message>
<message><source>Opening the model</source><translation>モデルを読み込み中</translation></message>
<message><source>The {}</source><translation>{}</translation></message>
<message><source>model</source><translation>モデル</translation></message>
<message><source>features</source><translation>素性</translation></message>
<message><source>Open a model</source><translation>モデルを開く</translation></message>
<message><source>Models (*.model);;All files (*)</source><translation>モデル (*.model);;すべてのファイル (*)</translation></message>
<message><source>The features for {}</source><translation>{}の素性</translation></message>
<message><source>corpusgui model</source><translation>corpusguiのモデル</translation></message>
<message><source>All entries</source><translation>すべての項目</translation></message>
<message><source>Words the dictionary lacks</source><translation>辞書にない語</translation></message>
<message><source>Entries the dictionary lacks</source><translation>辞書にない項目</translation></message>
<message><source>Lexicon</source><translation>語彙表</translation></message>
<message><source>lexicon</source><translation>語彙表</translation></message>
<message><source>What to list</source><translation>一覧の内容</translation></message>
<message><source>Correct or merge the selected entries everywhere</source><translation>選択した項目をコーパス全体で修正または統合します</translation></message>
<message><source>&amp;Correct everywhere…</source><translation>コーパス全体で修正(&amp;C)…</translation></message>
<message><source>&amp;Merge the selected entries…</source><translation>選択した項目を統合(&amp;M)…</translation></message>
<message><source>Reference &amp;dictionary…</source><translation>参照辞書(&amp;D)…</translation></message>
<message><source>Export as a MeCab &amp;user dictionary…</source><translation>MeCabユーザー辞書としてエクスポート(&amp;U)…</translation></message>
<message><source>The words that the dictionary lacks</source><translation>辞書にない語</translation></message>
<message><source>user dictionary</source><translation>ユーザー辞書</translation></message>
<message><source>Merge into</source><translation>統合先</translation></message>
<message><source>Apply to {}</source><translation>{}に適用</translation></message>
<message><source>&amp;Preview</source><translation>プレビュー(&amp;P)</translation></message>
<message><source>Reference dictionary</source><translation>参照辞書</translation></message>
<message><source>Dictionary</source><translation>辞書</translation></message>
<message><source>For the whole &amp;team, in corpusgui.toml</source><translation>corpusgui.tomlに保存してチームで共有(&amp;T)</translation></message>
<message><source>It supplies candidates in the editor, and shows which words it lacks.</source><translation>編集時の候補に使われ、辞書にない語も調べられます。</translation></message>
<message><source>Load</source><translation>読み込む</translation></message>
<message><source>Use none</source><translation>使用しない</translation></message>
<message><source>Loading…</source><translation>読み込んでいます…</translation></message>
<message><source>Loading</source><translation>読み込み中</translation></message>
<message><source>&amp;Lexicon</source><translation>語彙表(&amp;L)</translation></message>
<message><source>There is no reference dictionary yet. More has “Reference dictionary”.</source><translation>参照辞書がまだありません。「その他」の「参照辞書」で設定できます。</translation></message>
<message><source>Merge entries</source><translation>項目を統合</translation></message>
<message><source>Correct everywhere</source><translation>コーパス全体で修正</translation></message>
<message><source>&amp;Merge into</source><translation>統合先(&amp;M)</translation></message>
<message><source>A CSV file of IPADIC, UniDic or JUMAN, or a folder of them</source><translation>IPADIC、UniDic、JUMANのCSVファイル、またはそのフォルダー</translation></message>
<message><source>MeCab user dictionary</source><translation>MeCabユーザー辞書</translation></message>
<message><source>none: set only what I tick</source><translation>なし（チェックした値だけを設定）</translation></message>
<message><source>several values</source><translation>複数の値</translation></message>
<message><source>no value</source><translation>値なし</translation></message>
<message><source>Changed {}, as one step.</source><translation>{}を1回の操作で変更しました。</translation></message>
<message><source>There is no reference dictionary now.</source><translation>参照辞書の使用をやめました。</translation></message>
<message><source>{:,} values</source><translation>{:,}個の値</translation></message>
<message><source>Qt cannot start without {}. On Debian and Ubuntu, run: sudo apt install {}</source><translation>{}がないため、Qtを起動できません。DebianとUbuntuでは次を実行してください: sudo apt install {}</translation></message>
<message><source>Qt cannot start, because a system library is missing: {}</source><translation>システムライブラリが足りないため、Qtを起動できません: {}</translation></message>
<message><source>There is no display to open the window on. See corpusgui --help for the commands.</source><translation>ウィンドウを開くディスプレイがありません。コマンドについてはcorpusgui --helpをご覧ください。</translation></message>
<message><source>What matters:</source><translation>一致させる点:</translation></message>
<message><source>{} of {:,}: </source><translation>{}/{:,}: </translation></message>
<message><source>Arcs</source><translation>アーク</translation></message>
<message><source>Tree</source><translation>木</translation></message>
<message><source>Stepped</source><translation>階段</translation></message>
<message><source>Dependencies</source><translation>係り受け</translation></message>
<message><source>Enhanced dependencies</source><translation>拡張係り受け</translation></message>
<message><source>Multiword tokens</source><translation>複合トークン</translation></message>
<message><source>Phrase structure</source><translation>句構造</translation></message>
<message><source>Manual</source><translation>マニュアル</translation></message>
<message><source>Search the manual</source><translation>マニュアルを検索（英語）</translation></message>
<message><source>Pages</source><translation>ページ</translation></message>
<message><source>Back</source><translation>戻る</translation></message>
<message><source>No page has all these words.</source><translation>すべての語を含むページはありません。</translation></message>
<message><source>Say which part of the XML is what. @name is an attribute, name a child element, and a dot the element’s own text.</source><translation>XMLのどの部分が何に当たるかを指定します。@nameは属性、nameは子要素、ピリオドは要素自身のテキストです。</translation></message>
<message><source>Elements</source><translation>要素</translation></message>
<message><source>In a token</source><translation>トークンの中</translation></message>
<message><source>A token’s arc</source><translation>トークンのアーク</translation></message>
<message><source>Stand-off arcs</source><translation>スタンドオフのアーク</translation></message>
<message><source>In a chunk</source><translation>チャンクの中</translation></message>
<message><source>&amp;Document</source><translation>文書(&amp;D)</translation></message>
<message><source>&amp;Sentence</source><translation>文(&amp;S)</translation></message>
<message><source>&amp;Chunk</source><translation>チャンク(&amp;C)</translation></message>
<message><source>&amp;Token</source><translation>トークン(&amp;T)</translation></message>
<message><source>&amp;Word</source><translation>表層形(&amp;W)</translation></message>
<message><source>&amp;Lemma</source><translation>見出し語(&amp;L)</translation></message>
<message><source>Ta&amp;g</source><translation>タグ(&amp;G)</translation></message>
<message><source>&amp;Id</source><translation>ID(&amp;I)</translation></message>
<message><source>&amp;Head</source><translation>係り先(&amp;H)</translation></message>
<message><source>&amp;Relation</source><translation>関係(&amp;R)</translation></message>
<message><source>R&amp;oot’s head</source><translation>ルートの係り先(&amp;O)</translation></message>
<message><source>&amp;Element</source><translation>要素(&amp;E)</translation></message>
<message><source>Dependent</source><translation>係り元</translation></message>
<message><source>Relation</source><translation>関係</translation></message>
<message><source>Label</source><translation>ラベル</translation></message>
<message><source>Id</source><translation>ID</translation></message>
<message><source>Map the XML – {}</source><translation>XMLのマッピング – {}</translation></message>
<message><source>The sentence’s XML</source><translation>この文のXML</translation></message>
<message><source>The whole mapping</source><translation>マッピング全体</translation></message>
<message><source>Open without storing</source><translation>保存せずに開く</translation></message>
<message><source>Store and open</source><translation>保存して開く</translation></message>
<message><source>The mapping goes into {}, beside the files.</source><translation>マッピングは、ファイルと同じ場所の{}に保存されます。</translation></message>
<message><source>Trying the mapping</source><translation>マッピングを試行中</translation></message>
<message><source>The preview has {} and {}.</source><translation>プレビューは{}、{}です。</translation></message>
<message><source>The mapping is not TOML: {}.</source><translation>マッピングをTOMLとして読めません: {}。</translation></message>
<message><source>Patterns</source><translation>パターン</translation></message>
<message><source>Frequent &amp;patterns</source><translation>頻出パターン(&amp;P)</translation></message>
<message><source>&amp;Grow a list from seeds</source><translation>シードからリストを拡張(&amp;G)</translation></message>
<message><source>Grow a list</source><translation>リストの拡張</translation></message>
<message><source>Nothing</source><translation>なし</translation></message>
<message><source>Sequences</source><translation>系列</translation></message>
<message><source>Dependency trees</source><translation>係り受け木</translation></message>
<message><source>Trees with relations</source><translation>関係付きの木</translation></message>
<message><source>Phrase trees</source><translation>句構造木</translation></message>
<message><source>The rest</source><translation>残りの部分</translation></message>
<message><source>patterns</source><translation>パターン</translation></message>
<message><source>What to compare with</source><translation>比較する対象</translation></message>
<message><source>Rank the patterns by how well they tell the two parts apart</source><translation>二つの部分をよく区別するパターンから順に並べます</translation></message>
<message><source>The least number of sentences</source><translation>文の数の下限</translation></message>
<message><source>The least number of items</source><translation>要素数の下限</translation></message>
<message><source>The greatest number of items</source><translation>要素数の上限</translation></message>
<message><source>The most tokens between two items</source><translation>要素の間に入るトークン数の上限</translation></message>
<message><source>Closed</source><translation>飽和のみ</translation></message>
<message><source>Leave out a pattern if a longer one contains it and has the same sentences</source><translation>同じ文に現れるより長いパターンに含まれるものを除きます</translation></message>
<message><source>Against</source><translation>比較</translation></message>
<message><source>By</source><translation>単位</translation></message>
<message><source>Support from</source><translation>最小支持度</translation></message>
<message><source>Length</source><translation>長さ</translation></message>
<message><source>Gap up to</source><translation>最大間隔</translation></message>
<message><source>As a query</source><translation>クエリにする</translation></message>
<message><source>Search for the selected pattern</source><translation>選択したパターンを検索します</translation></message>
<message><source>&amp;Search for it as a query</source><translation>クエリとして検索(&amp;S)</translation></message>
<message><source>&amp;Copy the query</source><translation>クエリをコピー(&amp;C)</translation></message>
<message><source>Filter: text, support&gt;=5</source><translation>絞り込み: 文字列、support&gt;=5</translation></message>
<message><source>No pattern is that frequent. Lower the support.</source><translation>その頻度に達するパターンはありません。支持度を下げてください。</translation></message>
<message><source>{}. Go below {} for no limit.</source><translation>{}。{}より下げると無制限になります。</translation></message>
<message><source>Kind of pattern</source><translation>パターンの種類</translation></message>
<message><source>Copied {}</source><translation>{}をコピーしました</translation></message>
<message><source>Candidates</source><translation>候補</translation></message>
<message><source>Shared contexts</source><translation>共通の文脈</translation></message>
<message><source>The list</source><translation>現在のリスト</translation></message>
<message><source>{:,} listed, {:,} rejected.</source><translation>リストに{:,}件、却下{:,}件。</translation></message>
<message><source>list</source><translation>リスト</translation></message>
<message><source>The label of the spans</source><translation>スパンのラベル</translation></message>
<message><source>Label as spans</source><translation>スパンを付与</translation></message>
<message><source>Every occurrence of the list, as one change</source><translation>リストのすべての出現に、一回の変更として付与します</translation></message>
<message><source>Add the selected candidates to the list (Space)</source><translation>選択した候補をリストに加えます（Space）</translation></message>
<message><source>Reject</source><translation>却下</translation></message>
<message><source>Do not offer the selected items again (Delete)</source><translation>選択した項目を以後の候補から外します（Delete）</translation></message>
<message><source>Offer the rejected ones a&amp;gain</source><translation>却下した項目を候補に戻す(&amp;G)</translation></message>
<message><source>Filter: text, count&gt;=5</source><translation>絞り込み: 文字列、count&gt;=5</translation></message>
<message><source>Labelling</source><translation>ラベルを付与中</translation></message>
<message><source>What to show</source><translation>表示する内容</translation></message>
<message><source>A few words or names, with commas between them</source><translation>語や名前をいくつか、読点で区切って入力</translation></message>
<message><source>Label, as PLACE</source><translation>ラベル（例: PLACE）</translation></message>
<message><source>List</source><translation>リスト</translation></message>
<message><source>&amp;Accept</source><translation>採用(&amp;A)</translation></message>
<message><source>&amp;Reject</source><translation>却下(&amp;R)</translation></message>
<message><source>Type a few words or names of one kind, such as Monday, Friday, and press Enter.</source><translation>「月曜、金曜」のように同じ種類の語や名前をいくつか入力し、Enterを押してください。</translation></message>
<message><source>Accepted {}</source><translation>{}を採用しました</translation></message>
<message><source>Rejected {}</source><translation>{}を却下しました</translation></message>
<message><source>Type the label that the spans are to have.</source><translation>スパンに付けるラベルを入力してください。</translation></message>
<message><source>Close this message</source><translation>このメッセージを閉じる</translation></message>
<message><source>Listing the files</source><translation>ファイルを列挙中</translation></message>
<message><source>Reading settings – {}</source><translation>読み込み設定 – {}</translation></message>
<message><source>Only {}</source><translation>{}のみ</translation></message>
<message><source>Shift_JIS as Windows writes it is cp932.</source><translation>Windowsで作られたShift_JISはcp932です。</translation></message>
<message><source>Tell from the content</source><translation>内容から判定</translation></message>
<message><source>For vertical and IOB files, such as: word, pos, lemma</source><translation>縦形式とIOBのファイル用（例: word, pos, lemma）</translation></message>
<message><source>Preview</source><translation>プレビュー</translation></message>
<message><source>&amp;Remember in {}, beside the files</source><translation>ファイルと同じ場所の{}に記憶(&amp;R)</translation></message>
<message><source>Open</source><translation>開く</translation></message>
<message><source>&amp;Apply to</source><translation>適用先(&amp;A)</translation></message>
<message><source>{} is in no known format.</source><translation>{}は既知の形式ではありません。</translation></message>
<message><source>Reading settings…</source><translation>読み込み設定…</translation></message>
<message><source>Readin&amp;g settings…</source><translation>読み込み設定(&amp;G)…</translation></message>
<message><source>Files that end in {}</source><translation>名前が{}で終わるファイル</translation></message>
<message><source>&amp;Columns</source><translation>列(&amp;C)</translation></message>
<message><source>&amp;Format</source><translation>形式(&amp;F)</translation></message>
<message><source>{}: line {} is not {}.</source><translation>{}: {}行目は{}ではありません。</translation></message>
<message><source>{} could be read with other settings.</source><translation>{}は、設定を変えれば読み込める可能性があります。</translation></message>
<message><source>The whole folder</source><translation>フォルダー全体</translation></message>
<message><source>{} is {}.</source><translation>{}の形式は{}です。</translation></message>
<message><source>{} Untick “Remember” to open the files with these settings this time.</source><translation>{}「記憶」のチェックを外すと、今回だけこの設定で開けます。</translation></message>
<message><source>These files do not name their columns.</source><translation>これらのファイルには列名がありません。</translation></message>
<message><source>Name the columns…</source><translation>列名を指定…</translation></message>
<message><source>&amp;Source</source><translation>原文(&amp;S)</translation></message>
<message><source>A corpus, text with a sentence a line, or TMX</source><translation>コーパス、1行1文のテキスト、またはTMX</translation></message>
<message><source>&amp;Translation</source><translation>訳文(&amp;T)</translation></message>
<message><source>Not needed for TMX</source><translation>TMXでは不要</translation></message>
<message><source>&amp;Dictionary</source><translation>辞書(&amp;D)</translation></message>
<message><source>Optional: EDICT, or a table with tabs</source><translation>任意: EDICTまたはタブ区切りの表</translation></message>
<message><source>T&amp;hesaurus</source><translation>シソーラス(&amp;H)</translation></message>
<message><source>Optional: synonyms and hypernyms</source><translation>任意: 同義語と上位語</translation></message>
<message><source>Aligning…</source><translation>アラインメント中…</translation></message>
<message><source>Opening the translation</source><translation>訳文を読み込み中</translation></message>
<message><source>Open a parallel corpus</source><translation>対訳コーパスを開く</translation></message>
<message><source>By id if all ids agree, or else in order</source><translation>IDがすべて一致すればIDで、それ以外は出現順で</translation></message>
<message><source>By id</source><translation>IDで</translation></message>
<message><source>In order</source><translation>出現順で</translation></message>
<message><source>Pair the sentences</source><translation>文の対応付け</translation></message>
<message><source>&amp;Pair the sentences</source><translation>文の対応付け(&amp;P)</translation></message>
<message><source>&amp;Languages in TMX</source><translation>TMXの言語(&amp;L)</translation></message>
<message><source>There is no {}.</source><translation>{}がありません。</translation></message>
<message><source>Aligning</source><translation>アラインメント中</translation></message>
<message><source>Such as ja,en. Default: its first two</source><translation>例: ja,en（省略時は最初の2言語）</translation></message>
<message><source>Choose the source.</source><translation>原文を選んでください。</translation></message>
<message><source>Choose a folder</source><translation>フォルダーの選択</translation></message>
<message><source>Choose a file</source><translation>ファイルの選択</translation></message>
<message><source>Alignment</source><translation>アラインメント</translation></message>
<message><source>Keep these links</source><translation>このリンクを確定</translation></message>
<message><source>They are then never changed for you</source><translation>確定したリンクは自動では変更されません</translation></message>
<message><source>Align automatically</source><translation>自動で対応付け</translation></message>
<message><source>Give up your own links</source><translation>手動のリンクを破棄します</translation></message>
<message><source>Edit the translation…</source><translation>訳文を編集…</translation></message>
<message><source>In a window of its own</source><translation>別のウィンドウで開きます</translation></message>
<message><source>Your links.</source><translation>手動のリンクです。</translation></message>
<message><source>Automatic links. Click two words to link them, or a link to remove it.</source><translation>自動のリンクです。2語をクリックすると結び、リンクをクリックすると外します。</translation></message>
<message><source>Keep the links</source><translation>リンクの確定</translation></message>
<message><source>This sentence has no translation.</source><translation>この文には訳文がありません。</translation></message>
<message><source>Reading the pair</source><translation>文対を読み込み中</translation></message>
<message><source>In the layers</source><translation>層の表示で</translation></message>
<message><source>In the concordance</source><translation>コンコーダンスで</translation></message>
<message><source>In a list of values</source><translation>値の一覧で</translation></message>
<message><source>Move the selection</source><translation>選択を移動</translation></message>
<message><source>Arrows</source><translation>矢印キー</translation></message>
<message><source>Extend it</source><translation>選択を拡張</translation></message>
<message><source>Change the value</source><translation>値を変更</translation></message>
<message><source>Enter, or type</source><translation>Enterか文字入力</translation></message>
<message><source>Give up a link, or what was kept selected</source><translation>リンクの作成や選択の保持をやめる</translation></message>
<message><source>Change the hit’s value</source><translation>ヒットの値を変更</translation></message>
<message><source>Tick the row</source><translation>行をチェック</translation></message>
<message><source>Take it off the list</source><translation>行を一覧から外す</translation></message>
<message><source>Copy it</source><translation>行をコピー</translation></message>
<message><source>Take the value</source><translation>値を決定</translation></message>
<message><source>Copy it into the field</source><translation>入力欄に写す</translation></message>
<message><source>Close the list</source><translation>一覧を閉じる</translation></message>
<message><source>Type a command</source><translation>コマンド名を入力</translation></message>
<message><source>Shortcuts</source><translation>ショートカット</translation></message>
<message><source>Keys for tags</source><translation>タグ用のキー</translation></message>
<message><source>Affix chains</source><translation>接辞の連鎖</translation></message>
<message><source>Matrix alone</source><translation>行列のみ</translation></message>
<message><source>Undecided</source><translation>未定</translation></message>
<message><source>Paradigms</source><translation>パラダイム</translation></message>
<message><source>Suffixes</source><translation>接尾辞</translation></message>
<message><source>Stems</source><translation>語幹数</translation></message>
<message><source>Word to explain</source><translation>説明する語</translation></message>
<message><source>Why was this word split, or not?</source><translation>この語が分割された（されなかった）理由は？</translation></message>
<message><source>Explanation</source><translation>説明</translation></message>
<message><source>Learning…</source><translation>学習中…</translation></message>
<message><source>Learning paradigms</source><translation>パラダイムを学習中</translation></message>
<message><source>Has suffixes</source><translation>含む接尾辞</translation></message>
<message><source>Only paradigms with all of these suffixes. Type NULL for ∅, the bare stem.</source><translation>これらの接尾辞をすべて持つパラダイムだけを表示します。語幹のみ（∅）はNULLと入力します。</translation></message>
<message><source>Method</source><translation>手法</translation></message>
<message><source>Chains find several suffixes, prefixes and compounds. The matrix alone finds one suffix.</source><translation>連鎖では複数の接尾辞、接頭辞、複合語が見つかります。行列のみでは接尾辞が一つ見つかります。</translation></message>
<message><source>Apply…</source><translation>適用…</translation></message>
<message><source>As lemmas, a segmentation attribute or split tokens</source><translation>見出し語、分割を表す属性、またはトークンの分割として適用します</translation></message>
<message><source>&amp;Review lemmas that disagree</source><translation>食い違う見出し語をレビュー(&amp;R)</translation></message>
<message><source>Also learn from a &amp;word list…</source><translation>語のリストからも学習(&amp;W)…</translation></message>
<message><source>&amp;Learn again</source><translation>再学習(&amp;L)</translation></message>
<message><source>No stems</source><translation>語幹はありません</translation></message>
<message><source>Keeping the decision</source><translation>判定を記録中</translation></message>
<message><source>Comparing lemmas</source><translation>見出し語を比較中</translation></message>
<message><source>Decision</source><translation>判定</translation></message>
<message><source>Suffix</source><translation>接尾辞</translation></message>
<message><source>Matrix</source><translation>行列</translation></message>
<message><source>Stem</source><translation>語幹</translation></message>
<message><source>Select a cell</source><translation>セルを選択してください</translation></message>
<message><source>Finding stems</source><translation>語幹を検索中</translation></message>
<message><source>Select fewer stems: these have over {:,} forms.</source><translation>語形が{:,}個を超えています。選択する語幹を減らしてください。</translation></message>
<message><source>Explaining</source><translation>説明を作成中</translation></message>
<message><source>{}: keep this decision and learn again ({})</source><translation>{}: この判定を記録して学習し直します（{}）</translation></message>
<message><source>Lemmas that disagree with their paradigm</source><translation>パラダイムと食い違う見出し語</translation></message>
<message><source>Also learn from a word list or raw text</source><translation>語のリストや生テキストからも学習</translation></message>
<message><source>Forms of {}</source><translation>{}の語形</translation></message>
<message><source>of the stem {}</source><translation>（語幹{}）</translation></message>
<message><source>accepted</source><translation>採用済み</translation></message>
<message><source>rejected</source><translation>却下済み</translation></message>
<message><source>A segmentation attribute</source><translation>分割を表す属性</translation></message>
<message><source>Nothing would change.</source><translation>変更されるものはありません。</translation></message>
<message><source>Suffix association matrix</source><translation>接尾辞の共起行列</translation></message>
<message><source>Apply the paradigms</source><translation>パラダイムの適用</translation></message>
<message><source>Apply as</source><translation>適用方法</translation></message>
<message><source>&amp;Replace existing values</source><translation>既存の値を置き換える(&amp;R)</translation></message>
<message><source>&amp;Apply</source><translation>適用(&amp;A)</translation></message>
<message><source>Nothing would change. Values that are there stay, unless you replace them.</source><translation>変更されるものはありません。既存の値は、置き換えを選ばない限り残ります。</translation></message>
<message><source>Working…</source><translation>処理中…</translation></message>
<message><source>Previewing</source><translation>プレビューを作成中</translation></message>
<message><source>Applying paradigms</source><translation>パラダイムを適用中</translation></message>
<message><source>{} would change, as one undo step</source><translation>{}が変更されます（一回で元に戻せます）</translation></message>
<message><source>{} with {} and {}</source><translation>{1}と{2}を取る{0}</translation></message>
<message><source>Skipped {:,}. {}</source><translation>{:,}件をスキップしました。{}</translation></message>
<message><source>Changed {}.</source><translation>{}を変更しました。</translation></message>
<message><source>Suff&amp;ix paradigms</source><translation>接尾辞パラダイム(&amp;I)</translation></message>
<message><source>Values</source><translation>値</translation></message>
<message><source>Looking up</source><translation>候補を検索中</translation></message>
<message><source>extension</source><translation>拡張子</translation></message>
<message><source>layout</source><translation>レイアウト</translation></message>
<message><source>layer</source><translation>層</translation></message>
<message><source>chunk layer</source><translation>チャンク層</translation></message>
<message><source>attribute</source><translation>属性</translation></message>
<message><source>This sentence has no words to draw.</source><translation>この文には描画する語がありません。</translation></message>
<message><source>Choose from {}.</source><translation>{}から選んでください。</translation></message>
<message><source>There is no {} {}.</source><translation>{}{}はありません。</translation></message>
<message><source>new</source><translation>新規</translation></message>
<message><source>This word is in no chunk.</source><translation>この語はどのチャンクにも属していません。</translation></message>
<message><source>Which {}?</source><translation>どの{}ですか？</translation></message>
<message><source>There is no {} here.</source><translation>ここに{}はありません。</translation></message>
<message><source>Select a word first.</source><translation>先に語を選択してください。</translation></message>
<message><source>The arcs on show are between chunks, and this word is in none.</source><translation>表示中のアークはチャンク間のものですが、この語はどのチャンクにも属していません。</translation></message>
<message><source>This word is in no such chunk.</source><translation>この語はその層のチャンクに属していません。</translation></message>
<message><source>The selection has no word in this sentence.</source><translation>選択範囲にこの文の語がありません。</translation></message>
<message><source>Select a {} first.</source><translation>先に{}を選択してください。</translation></message>
<message><source>At {:,} by {:,} pixels, the drawing is too large for {}. Use SVG.</source><translation>図が{:,}×{:,}ピクセルあり、{}には大きすぎます。SVGを使ってください。</translation></message>
<message><source>An earlier edit moved the words before this one was reached, so it was not made. Make it again.</source><translation>先の編集で語の位置が変わったため、この編集は行われませんでした。もう一度操作してください。</translation></message>
<message><source>The files changed just before this edit, so it was not made.</source><translation>直前にファイルが変更されたため、この編集は行われませんでした。</translation></message>
<message><source>The sentence was removed just before this edit, so it was not made.</source><translation>直前に文が削除されたため、この編集は行われませんでした。</translation></message>
<message><source>No documents.

A document must have all the words. For more, try:

{}</source><translation>該当する文書はありません。

すべての語を含む文書だけが該当します。範囲を広げるには:

{}</translation></message>
<message><source>The files have changed since this search. Search again.</source><translation>この検索の後にファイルが変更されました。検索し直してください。</translation></message>
<message><source>Type some words above, and press Enter. The documents that match best come first.</source><translation>上に語を入力してEnterを押してください。よく一致する文書から順に表示されます。</translation></message>
<message><source>Score</source><translation>スコア</translation></message>
<message><source>Best sentence</source><translation>最も一致する文</translation></message>
<message><source>The best {:,} of {}</source><translation>{1}のうち上位{0:,}件</translation></message>
<message><source>Ranked documents</source><translation>文書ランキング</translation></message>
<message><source>Make a subcorpus…</source><translation>サブコーパスを作成…</translation></message>
<message><source>Keep these documents under a name, to search only them</source><translation>これらの文書に名前を付け、その中だけを検索できるようにします</translation></message>
<message><source>Reading</source><translation>本文</translation></message>
<message><source>Close {}</source><translation>{}を閉じる</translation></message>
<message><source>Ranking</source><translation>順位付け中</translation></message>
<message><source>Grouping</source><translation>グループ化中</translation></message>
<message><source>in {}</source><translation>（{}内）</translation></message>
<message><source>within the hits before</source><translation>（前のヒット内）</translation></message>
<message><source>Likely &amp;errors</source><translation>誤り候補(&amp;E)</translation></message>
<message><source>Accept (A)</source><translation>採用(A)</translation></message>
<message><source>Shift+A accepts all those like it</source><translation>Shift+Aで同類をすべて採用します</translation></message>
<message><source>Dismiss (D)</source><translation>却下(D)</translation></message>
<message><source>For good. Shift+D dismisses all those like it</source><translation>以後は提案されません。Shift+Dで同類をすべて却下します</translation></message>
<message><source>Skip (S)</source><translation>スキップ(S)</translation></message>
<message><source>Leave it for later</source><translation>後回しにします</translation></message>
<message><source>Alike (L)</source><translation>同類(L)</translation></message>
<message><source>List only the same change to the same word</source><translation>同じ語への同じ変更だけを表示します</translation></message>
<message><source>Find errors in</source><translation>誤りを探す</translation></message>
<message><source>Include the dismissed</source><translation>却下済みも含める</translation></message>
<message><source>Reason</source><translation>理由</translation></message>
<message><source>All layers</source><translation>すべての層</translation></message>
<message><source>Looking…</source><translation>探しています…</translation></message>
<message><source>{}: {:,} of {:,} left</source><translation>{0}: {2:,}件中、残り{1:,}件</translation></message>
<message><source>Suggestions</source><translation>提案</translation></message>
<message><source>Examples</source><translation>用例</translation></message>
<message><source>Rank the likely errors anew</source><translation>誤り候補を順位付けし直します</translation></message>
<message><source>{:,} alike (L)</source><translation>同類{:,}件(L)</translation></message>
<message><source>Restore (D)</source><translation>復元(D)</translation></message>
<message><source>Nothing to review.</source><translation>レビューするものはありません。</translation></message>
<message><source>Accepting</source><translation>採用中</translation></message>
<message><source>Dismissing</source><translation>却下中</translation></message>
<message><source>Following the changes</source><translation>変更を反映中</translation></message>
<message><source>{}, more to come</source><translation>{}（続きを検索中）</translation></message>
<message><source>The list is incomplete. {}</source><translation>この一覧は途中までです。{}</translation></message>
<message><source>Accepted {}. Ctrl+Z takes it back.</source><translation>{}を採用しました。Ctrl+Zで元に戻せます。</translation></message>
<message><source>{} could not be applied. {}</source><translation>{}を適用できませんでした。{}</translation></message>
<message><source>Restored {}.</source><translation>{}を復元しました。</translation></message>
<message><source>Dismissed {}.</source><translation>{}を却下しました。</translation></message>
<message><source>Likely errors in {}</source><translation>{}の誤り候補</translation></message>
<message><source>Likely errors</source><translation>誤り候補</translation></message>
<message><source>One feature</source><translation>個別の素性</translation></message>
<message><source>The files changed outside while this list was being made. Make it again.</source><translation>一覧の作成中にファイルが外部で変更されました。作成し直してください。</translation></message>
<message><source>dismissed</source><translation>却下済み</translation></message>
<message><source>join the one before</source><translation>前と結合</translation></message>
<message><source>split off as {}</source><translation>分割して{}に</translation></message>
<message><source>split here</source><translation>ここで分割</translation></message>
<message><source>skipped</source><translation>スキップ</translation></message>
<message><source>Parsing &amp;rules</source><translation>解析規則(&amp;R)</translation></message>
<message><source>Rules</source><translation>規則</translation></message>
<message><source>Grammars (*.rules);;All files (*)</source><translation>文法 (*.rules);;すべてのファイル (*)</translation></message>
<message><source>Rules pre-annotate the structure that is certain, and show where a treebank contradicts itself.
Under Grammar, learn them from this corpus or open a file of them.</source><translation>規則は、確実な構造をあらかじめ付与し、ツリーバンク内の矛盾を示します。
「文法」から、このコーパスで学習するか、規則のファイルを開いてください。</translation></message>
<message><source>Learn from the chunks…</source><translation>チャンクから学習…</translation></message>
<message><source>Learn from the phrases…</source><translation>句から学習…</translation></message>
<message><source>Learn from the dependencies…</source><translation>係り受けから学習…</translation></message>
<message><source>Open…</source><translation>開く…</translation></message>
<message><source>Read the file again</source><translation>ファイルを再読み込み</translation></message>
<message><source>Undo the last change to a rule</source><translation>規則への直前の変更を元に戻す</translation></message>
<message><source>Exceptions to precise rules</source><translation>適合率の高い規則の例外</translation></message>
<message><source>All that the rules would add</source><translation>規則が付与するものすべて</translation></message>
<message><source>Rule</source><translation>規則</translation></message>
<message><source>Put this in place of the selected rule (Enter)</source><translation>選択した規則をこれで置き換えます（Enter）</translation></message>
<message><source>Add</source><translation>追加</translation></message>
<message><source>Add this as a new rule, before the selected one</source><translation>選択した規則の前に、新しい規則として追加します</translation></message>
<message><source>Where the corpus bears the rule out</source><translation>コーパスが規則どおりの箇所</translation></message>
<message><source>Exceptions</source><translation>例外</translation></message>
<message><source>Where it has something else</source><translation>コーパスが規則と異なる箇所</translation></message>
<message><source>Reading the grammar</source><translation>文法を読み込み中</translation></message>
<message><source>Saving the grammar</source><translation>文法を保存中</translation></message>
<message><source>Precision, recall and F1 on {} of this corpus. Coverage is {:.1f}%. They are too high if the rules were learned here.</source><translation>このコーパスの{}での適合率、再現率、F1です。被覆率は{:.1f}%です。このコーパスで学習した規則では高めに出ます。</translation></message>
<message><source>Grammar</source><translation>文法</translation></message>
<message><source>Exceptions to rules</source><translation>規則の例外</translation></message>
<message><source>Built by rules</source><translation>規則による付与</translation></message>
<message><source>Scoring…</source><translation>評価中…</translation></message>
<message><source>{:,} annotated sentences</source><translation>注釈付きの{:,}文</translation></message>
<message><source>Read it again</source><translation>再読み込み</translation></message>
<message><source>that bear out {}</source><translation>（規則{}の用例）</translation></message>
<message><source>that are exceptions to {}</source><translation>（規則{}の例外）</translation></message>
<message><source>Save the grammar as</source><translation>文法に名前を付けて保存</translation></message>
<message><source>Open a grammar</source><translation>文法を開く</translation></message>
<message><source>Building rules</source><translation>構築規則</translation></message>
<message><source>With exceptions</source><translation>例外あり</translation></message>
<message><source>Underspecified</source><translation>部分指定</translation></message>
<message><source>Link rules</source><translation>リンク規則</translation></message>
<message><source>Switched off</source><translation>無効</translation></message>
<message><source>All rules</source><translation>すべての規則</translation></message>
<message><source>Level</source><translation>段階</translation></message>
<message><source>Structure</source><translation>構造</translation></message>
<message><source>Context</source><translation>文脈</translation></message>
<message><source>Support</source><translation>支持度</translation></message>
<message><source>Regular expression</source><translation>正規表現</translation></message>
<message><source>Ignore case</source><translation>大文字・小文字を区別しない</translation></message>
<message><source>Ignore width (Ａ = A)</source><translation>全角・半角を区別しない（Ａ = A）</translation></message>
<message><source>Ignore kana (あ = ア)</source><translation>かなを区別しない（あ = ア）</translation></message>
<message><source>Any characters of the running text, across word boundaries</source><translation>本文中の任意の文字列（語の境界をまたげます）</translation></message>
<message><source>Fill in the boxes below, one for each word</source><translation>下のボックスに1語ずつ条件を入力</translation></message>
<message><source>Draw the nodes and arcs below, or type: pattern { V -[obj]-&gt; O }</source><translation>下でノードとアークを描くか、直接入力: pattern { V -[obj]-&gt; O }</translation></message>
<message><source>Words, or a query such as [pos="ADJ"] [lemma="cat"]</source><translation>語、または[pos="ADJ"] [lemma="猫"]のようなクエリ</translation></message>
<message><source>Rank whole documents: cat AND "cold water"</source><translation>文書を順位付け: 猫 AND "冷たい水"</translation></message>
<message><source>Query</source><translation>クエリ</translation></message>
<message><source>Search</source><translation>検索</translation></message>
<message><source>At character {}: {}</source><translation>{}文字目: {}</translation></message>
<message><source>{} It can still be searched as it is typed.</source><translation>{}入力したままで検索はできます。</translation></message>
<message><source>Named and recent searches</source><translation>名前を付けた検索と最近の検索</translation></message>
<message><source>Name this search</source><translation>この検索に名前を付ける</translation></message>
<message><source>It stays at the top of the list, under the name:</source><translation>次の名前で一覧の先頭に残ります:</translation></message>
<message><source>Forget this search</source><translation>この検索を削除</translation></message>
<message><source>Name this search…</source><translation>この検索に名前を付ける…</translation></message>
<message><source>Mark this sentence as checked</source><translation>この文を確認済みにします</translation></message>
<message><source>Note on this sentence</source><translation>この文のメモ</translation></message>
<message><source>Split a word at a letter, or join two words (Ctrl+Shift+click)</source><translation>語を文字の間で分割、または2語を結合（Ctrl+Shift+クリック）</translation></message>
<message><source>Find others like this</source><translation>類例を検索</translation></message>
<message><source>Search for what is selected (Ctrl+D). Ctrl+click selects several.</source><translation>選択したものを検索します（Ctrl+D）。Ctrl+クリックで複数選択できます。</translation></message>
<message><source>View ▾</source><translation>表示 ▾</translation></message>
<message><source>Layout, rows and layers (F8)</source><translation>レイアウト、行、層（F8）</translation></message>
<message><source>Previous sentence (Alt+Left)</source><translation>前の文（Alt+Left）</translation></message>
<message><source>Next sentence (Alt+Right)</source><translation>次の文（Alt+Right）</translation></message>
<message><source>{}, sentence {}</source><translation>{}、文{}</translation></message>
<message><source>Add a note</source><translation>メモを追加</translation></message>
<message><source>Tokens on show</source><translation>表示するトークン</translation></message>
<message><source>Arcs between</source><translation>アークの単位</translation></message>
<message><source>Marked as not checked</source><translation>未確認に戻しました</translation></message>
<message><source>Noted</source><translation>メモを記録しました</translation></message>
<message><source>Removed the note</source><translation>メモを削除しました</translation></message>
<message><source>Click a label to change it. Drag a word to its head. Right-click for more.</source><translation>ラベルをクリックすると変更できます。語を係り先へドラッグできます。その他は右クリックで。</translation></message>
<message><source>Arcs between words</source><translation>語間のアーク</translation></message>
<message><source>Arcs between bunsetsu</source><translation>文節間のアーク</translation></message>
<message><source>Following links</source><translation>リンク先を検索中</translation></message>
<message><source>Zoom: {:.0%}</source><translation>倍率: {:.0%}</translation></message>
<message><source>{} as</source><translation>{}: ラベル</translation></message>
<message><source>{} The native XML holds every layer.</source><translation>{}ネイティブXMLならすべての層を保存できます。</translation></message>
<message><source>Convert…</source><translation>変換…</translation></message>
<message><source>Arcs between {}</source><translation>{}間のアーク</translation></message>
<message><source>Tokens {:,}–{:,}</source><translation>トークン{:,}–{:,}</translation></message>
<message><source>{} as {}</source><translation>{}（{}）</translation></message>
<message><source>Line</source><translation>行</translation></message>
<message><source>Error</source><translation>エラー</translation></message>
<message><source>Choose a schema, or validate without one to check that the files are well-formed.</source><translation>スキーマを選んでください。選ばずに検証すると、整形式かどうかを調べます。</translation></message>
<message><source>No errors.</source><translation>エラーはありません。</translation></message>
<message><source>Looking at the XML</source><translation>XMLを調査中</translation></message>
<message><source>Source text</source><translation>ソース</translation></message>
<message><source>Choose…</source><translation>参照…</translation></message>
<message><source>Schema</source><translation>スキーマ</translation></message>
<message><source>Schemas (*.xsd *.rng *.dtd);;All files (*)</source><translation>スキーマ (*.xsd *.rng *.dtd);;すべてのファイル (*)</translation></message>
<message><source>An XSD, RELAX NG or DTD file</source><translation>XSD、RELAX NG、またはDTDのファイル</translation></message>
<message><source>Validate</source><translation>検証</translation></message>
<message><source>Errors</source><translation>エラー</translation></message>
<message><source>Export through XSLT</source><translation>XSLTでエクスポート</translation></message>
<message><source>Stylesheet</source><translation>スタイルシート</translation></message>
<message><source>XSLT (*.xsl *.xslt);;All files (*)</source><translation>XSLT (*.xsl *.xslt);;すべてのファイル (*)</translation></message>
<message><source>Result</source><translation>結果</translation></message>
<message><source>A file, or a folder for a result for each file</source><translation>ファイル、またはファイルごとの結果を入れるフォルダー</translation></message>
<message><source>The whole corpus as native XML</source><translation>コーパス全体のネイティブXML</translation></message>
<message><source>The stylesheet can read and write no file, and reach no network.</source><translation>スタイルシートは、ファイルの読み書きもネットワークへの接続もできません。</translation></message>
<message><source>No preset fits {}.</source><translation>{}に合うプリセットがありません。</translation></message>
<message><source>&amp;Map the XML…</source><translation>XMLのマッピング(&amp;M)…</translation></message>
<message><source>Export through &amp;XSLT…</source><translation>XSLTでエクスポート(&amp;X)…</translation></message>
<message><source>The sentence’s &amp;source</source><translation>文のソース(&amp;S)</translation></message>
<message><source>&amp;Validate the XML</source><translation>XMLの検証(&amp;V)</translation></message>
<message><source>{}, line {:,}</source><translation>{}、{:,}行目</translation></message>
<message><source>The unsaved edits to {} were not checked.</source><translation>{}への未保存の編集は検証されていません。</translation></message>
<message><source>Each file’s own XML, as saved</source><translation>保存済みの各ファイルのXML</translation></message>
<message><source>&amp;Stylesheet</source><translation>スタイルシート(&amp;S)</translation></message>
<message><source>&amp;Result</source><translation>出力先(&amp;R)</translation></message>
<message><source>Map the XML…</source><translation>XMLのマッピング…</translation></message>
<message><source>Choose a stylesheet, and a place for the result.</source><translation>スタイルシートと出力先を選んでください。</translation></message>
<message><source>{} exists. Press Export again to write over it.</source><translation>{}はすでにあります。上書きするには、もう一度「エクスポート」を押してください。</translation></message>
<message><source>Map an XML file</source><translation>XMLファイルのマッピング</translation></message>
<message><source>Wrote {}.</source><translation>{}を書き出しました。</translation></message>
<message><source>Validation</source><translation>検証</translation></message>
<message><source>Frequencies</source><translation>頻度</translation></message>
<message><source>Slots of the query</source><translation>クエリのスロット</translation></message>
<message><source>Side by side</source><translation>並べて比較</translation></message>
<message><source>Keywords</source><translation>特徴語</translation></message>
<message><source>Partners by relation</source><translation>関係別の共起語</translation></message>
<message><source>Case frames</source><translation>格フレーム</translation></message>
<message><source>Similar words</source><translation>類似語</translation></message>
<message><source>Hits across documents</source><translation>文書ごとのヒット</translation></message>
<message><source>Hits by metadata</source><translation>メタデータ別のヒット</translation></message>
<message><source>Word list</source><translation>頻度表</translation></message>
<message><source>Collocations</source><translation>コロケーション</translation></message>
<message><source>Charts</source><translation>グラフ</translation></message>
<message><source>&amp;Word list</source><translation>頻度表(&amp;W)</translation></message>
<message><source>Frequencies of the &amp;hits</source><translation>ヒットの頻度(&amp;H)</translation></message>
<message><source>S&amp;lots of the query</source><translation>クエリのスロット(&amp;L)</translation></message>
<message><source>Su&amp;bcorpora side by side</source><translation>サブコーパスを並べて比較(&amp;B)</translation></message>
<message><source>&amp;Keywords</source><translation>特徴語(&amp;K)</translation></message>
<message><source>&amp;Collocations</source><translation>コロケーション(&amp;C)</translation></message>
<message><source>Word &amp;sketch</source><translation>ワードスケッチ(&amp;S)</translation></message>
<message><source>Case &amp;frames</source><translation>格フレーム(&amp;F)</translation></message>
<message><source>S&amp;imilar words</source><translation>類似語(&amp;I)</translation></message>
<message><source>Chart of hits across &amp;documents</source><translation>文書ごとのヒットのグラフ(&amp;D)</translation></message>
<message><source>Chart of hits by &amp;metadata</source><translation>メタデータ別のヒットのグラフ(&amp;M)</translation></message>
<message><source>Corpus &amp;overview</source><translation>コーパスの概観(&amp;O)</translation></message>
<message><source>Word sketch</source><translation>ワードスケッチ</translation></message>
<message><source>Whole corpus</source><translation>コーパス全体</translation></message>
<message><source>Current hits</source><translation>現在のヒット</translation></message>
<message><source>Where to count</source><translation>集計する範囲</translation></message>
<message><source>of {} ({})</source><translation>（{1}: {0}）</translation></message>
<message><source>In</source><translation>範囲</translation></message>
<message><source>Attributes, with commas. For hits also such as R1.pos or V.lemma</source><translation>属性をコンマで区切ります。ヒットにはR1.posやV.lemmaも使えます</translation></message>
<message><source>{}. {}</source><translation>{}。{}</translation></message>
<message><source>There are no current hits. Search first.</source><translation>現在のヒットがありません。先に検索してください。</translation></message>
<message><source>Folders and files</source><translation>フォルダーとファイル</translation></message>
<message><source>A list of ids</source><translation>IDのリスト</translation></message>
<message><source>Where to search</source><translation>検索する範囲</translation></message>
<message><source>The sentences of these hits</source><translation>ヒットを含む文</translation></message>
<message><source>New subcorpus…</source><translation>新しいサブコーパス…</translation></message>
<message><source>New subcorpus</source><translation>新しいサブコーパス</translation></message>
<message><source>Load a file of ids…</source><translation>IDのファイルを読み込む…</translation></message>
<message><source>Make</source><translation>作成</translation></message>
<message><source>Making the subcorpus</source><translation>サブコーパスを作成中</translation></message>
<message><source>Remove {}…</source><translation>{}を削除…</translation></message>
<message><source>Remove the subcorpus {}? Its sentences stay in the corpus.</source><translation>サブコーパス{}を削除しますか？文はコーパスに残ります。</translation></message>
<message><source>One id a line: of a sentence or a document, or the name of a file</source><translation>文や文書のID、またはファイル名を1行に一つ</translation></message>
<message><source>&amp;Name</source><translation>名前(&amp;N)</translation></message>
<message><source>&amp;Choose by</source><translation>選び方(&amp;C)</translation></message>
<message><source>Only the first {:,} are listed.</source><translation>最初の{:,}件だけを表示しています。</translation></message>
<message><source>{} has {}.</source><translation>{}には{}あります。</translation></message>
<message><source>Subcorpus</source><translation>サブコーパス</translation></message>
<message><source>A file of ids</source><translation>IDのファイル</translation></message>
<message><source>Choose at least one.</source><translation>一つ以上選んでください。</translation></message>
<message><source>Not found: {}</source><translation>見つからないもの: {}</translation></message>
<message><source>table</source><translation>表</translation></message>
<message><source>Up to {:,} rows can be copied. Export the table.</source><translation>コピーできるのは{:,}行までです。表をエクスポートしてください。</translation></message>
<message><source>The table changed while it was being exported. Export it again.</source><translation>エクスポート中に表が変わりました。もう一度エクスポートしてください。</translation></message>
<message><source>{} needs a value such as "upos=NOUN" or {{ upos = "VERB", VerbForm = "Fin" }}</source><translation>{}には"upos=NOUN"や{{ upos = "VERB", VerbForm = "Fin" }}のような値が必要です</translation></message>
<message><source>Keys</source><translation>キー</translation></message>
<message><source>A key sets its values on the selection, from the concordance or the layers. Add a key again to give it another attribute. The keys are kept in {}.</source><translation>コンコーダンスや層の表示でキーを押すと、選択したものに値が設定されます。同じキーをもう一度追加すると、別の属性も設定できます。キーは{}に保存されます。</translation></message>
<message><source>{} is not a key. Write one character, or a name such as F8 or Alt+1</source><translation>{}はキーではありません。1文字か、F8やAlt+1のような名前を書いてください</translation></message>
<message><source>the window already uses the key {}</source><translation>キー{}はウィンドウですでに使われています</translation></message>
<message><source>{} makes a span or a phrase, and so can set nothing else</source><translation>{}はスパンか句を作るキーなので、ほかの値は設定できません</translation></message>
<message><source>&amp;Add</source><translation>追加(&amp;A)</translation></message>
<message><source>&amp;Remove</source><translation>削除(&amp;R)</translation></message>
<message><source>Press a key</source><translation>キーを押す</translation></message>
<message><source>give a key, an attribute and a value</source><translation>キー、属性、値を指定してください</translation></message>
<message><source>Not added: {}.</source><translation>追加できません: {}。</translation></message>
<message><source>in [keys], {}</source><translation>[keys]で、{}</translation></message>
<message><source>Cancelling…</source><translation>キャンセル中…</translation></message>
<message><source>multiword tokens</source><translation>複合トークン</translation></message>
<message><source>the chunks of {}</source><translation>{}のチャンク</translation></message>
<message><source>Type a sentence above, and press Enter. The corpus and its translation are the examples.</source><translation>上に文を入力してEnterを押してください。コーパスとその訳文が用例になります。</translation></message>
<message><source>by spelling: </source><translation>表記ゆれ: </translation></message>
<message><source>by synonym: </source><translation>同義語: </translation></message>
<message><source>by hypernym: </source><translation>上位語: </translation></message>
<message><source>Part</source><translation>部分</translation></message>
<message><source>Taken from</source><translation>出典</translation></message>
<message><source>(nothing)</source><translation>（なし）</translation></message>
<message><source>Sentence to translate</source><translation>翻訳する文</translation></message>
<message><source>Choose another</source><translation>別の用例</translation></message>
<message><source>Copy</source><translation>コピー</translation></message>
<message><source>Input and translation</source><translation>入力と訳文</translation></message>
<message><source>Translating</source><translation>翻訳中</translation></message>
<message><source>the dictionary</source><translation>辞書</translation></message>
<message><source>No example has this word.</source><translation>この語を含む用例はありません。</translation></message>
<message><source>A sentence to translate</source><translation>翻訳する文を入力</translation></message>
<message><source>Another example for the selected part</source><translation>選択した部分に別の用例を使います</translation></message>
<message><source>Translate</source><translation>翻訳</translation></message>
<message><source>Links between words</source><translation>語の間のリンク</translation></message>
<message><source>Links between whole phrases</source><translation>句全体の間のリンク</translation></message>
<message><source>Bilingual</source><translation>対訳</translation></message>
<message><source>Reading the links</source><translation>リンクを読み込み中</translation></message>
<message><source>Open a pa&amp;rallel corpus…</source><translation>対訳コーパスを開く(&amp;R)…</translation></message>
<message><source>Read links, as i-j lines</source><translation>i-j形式のリンクを読み込む</translation></message>
<message><source>Took the links of {}. Those that you had set stay.</source><translation>{}のリンクを取り込みました。手動のリンクはそのままです。</translation></message>
<message><source>&amp;Translate a sentence</source><translation>文を翻訳(&amp;T)</translation></message>
<message><source>&amp;Bilingual concordance</source><translation>対訳コンコーダンス(&amp;B)</translation></message>
<message><source>&amp;Read links…</source><translation>リンクを読み込む(&amp;R)…</translation></message>
<message><source>&amp;Export the links…</source><translation>リンクをエクスポート(&amp;E)…</translation></message>
<message><source>&amp;Close the translation</source><translation>訳文を閉じる(&amp;C)</translation></message>
<message><source>{:,} pairs</source><translation>{:,}文対</translation></message>
<message><source>Tree builder</source><translation>ツリービルダー</translation></message>
<message><source>Add a node</source><translation>ノードを追加</translation></message>
<message><source>Add a card for another node (Ctrl+Enter)</source><translation>ノードのカードを追加します（Ctrl+Enter）</translation></message>
<message><source>This pattern is too long to show in the builder.</source><translation>このパターンは長すぎて、ビルダーに表示できません。</translation></message>
<message><source>The builder can show at most {} labels for one arc.</source><translation>ビルダーに表示できるラベルは、一つのアークにつき{}個までです。</translation></message>
<message><source>An absent node is in no hit, so it cannot be the key.</source><translation>「不在」のノードはヒットに含まれないため、キーにできません。</translation></message>
<message><source>{} Choose “Make every node”.</source><translation>{}「すべてのノードの種類」を選んでください。</translation></message>
<message><source>This arc is absent because one of its nodes is.</source><translation>端のノードが「不在」なので、このアークも「不在」です。</translation></message>
<message><source>Make every node</source><translation>すべてのノードの種類</translation></message>
<message><source>Move left</source><translation>左へ移動</translation></message>
<message><source>Move right</source><translation>右へ移動</translation></message>
<message><source>{} is the head of {}</source><translation>{}は{}の係り先</translation></message>
<message><source>To draw an arc, drag a node by its top onto its head.</source><translation>アークを描くには、ノードの上端を係り先へドラッグします。</translation></message>
<message><source>Click an arc to label, change or remove it.</source><translation>アークをクリックすると、ラベルの指定、変更、削除ができます。</translation></message>
<message><source>Describe one node, then add another and join them with an arc.</source><translation>ノードの条件を書き、別のノードを追加してアークで結びます。</translation></message>
<message><source>not {}</source><translation>{}以外</translation></message>
<message><source>{} has a head</source><translation>{}に係り先がある</translation></message>
<message><source>{} has a dependent</source><translation>{}に係り元がある</translation></message>
<message><source>{} depends on {}</source><translation>{}が{}に係る</translation></message>
<message><source>at any depth</source><translation>任意の深さ</translation></message>
<message><source>any label</source><translation>任意のラベル</translation></message>
<message><source>Arc</source><translation>アーク</translation></message>
<message><source>Absent arc</source><translation>不在のアーク</translation></message>
<message><source>label is</source><translation>ラベルが一致</translation></message>
<message><source>label is not</source><translation>ラベルが不一致</translation></message>
<message><source>label matches</source><translation>ラベルが正規表現に一致</translation></message>
<message><source>matches a regular expression</source><translation>正規表現に一致</translation></message>
<message><source>label does not match</source><translation>ラベルが正規表現に不一致</translation></message>
<message><source>does not match a regular expression</source><translation>正規表現に不一致</translation></message>
<message><source>The chosen arc</source><translation>選択中のアーク</translation></message>
<message><source>Comparison of the label</source><translation>ラベルの比較方法</translation></message>
<message><source>How the label is compared</source><translation>ラベルをどう比較するか</translation></message>
<message><source>or…</source><translation>または…</translation></message>
<message><source>Add another label</source><translation>別のラベルを追加</translation></message>
<message><source>At any depth</source><translation>任意の深さ</translation></message>
<message><source>Other nodes may lie between the head and this dependent</source><translation>係り先とこの係り元の間に、ほかのノードがあってもかまいません</translation></message>
<message><source>Absent</source><translation>不在</translation></message>
<message><source>Find only places that have no such arc</source><translation>このようなアークがない箇所だけを探します</translation></message>
<message><source>Reverse</source><translation>反転</translation></message>
<message><source>Reverse this arc</source><translation>このアークを反転</translation></message>
<message><source>Exchange head and dependent</source><translation>係り先と係り元を入れ替えます</translation></message>
<message><source>Remove this arc</source><translation>このアークを削除</translation></message>
<message><source>Label {}</source><translation>ラベル{}</translation></message>
<message><source>or</source><translation>または</translation></message>
<message><source>Contains a word whose…</source><translation>次の条件の語を含む…</translation></message>
<message><source>Starts with a word whose…</source><translation>次の条件の語で始まる…</translation></message>
<message><source>Ends with a word whose…</source><translation>次の条件の語で終わる…</translation></message>
<message><source>consists of</source><translation>全体が</translation></message>
<message><source>Consists of a word whose…</source><translation>次の条件の1語からなる…</translation></message>
<message><source>whose</source><translation>その語の</translation></message>
<message><source>The same word as in the line above</source><translation>上の行と同じ語</translation></message>
<message><source>The word after that of the line above</source><translation>上の行の語の次の語</translation></message>
<message><source>its</source><translation>自身の</translation></message>
<message><source>Its own label</source><translation>ノード自身のラベル</translation></message>
<message><source>any
order</source><translation>順序
自由</translation></message>
<message><source>In any order</source><translation>順序を問わない</translation></message>
<message><source>before</source><translation>より前</translation></message>
<message><source>{} before {}</source><translation>{}が{}より前</translation></message>
<message><source>directly
before</source><translation>直前</translation></message>
<message><source>{} directly before {}</source><translation>{}が{}の直前</translation></message>
<message><source>node</source><translation>ノード</translation></message>
<message><source>Order</source><translation>順序</translation></message>
<message><source>Where these two nodes stand in the sentence</source><translation>この二つのノードの文中での位置関係</translation></message>
<message><source>Kind of node</source><translation>ノードの種類</translation></message>
<message><source>What the node stands for, and its place</source><translation>ノードが表す単位と、その位置</translation></message>
<message><source>Add an arc</source><translation>アークを追加</translation></message>
<message><source>Add an arc, or drag this node onto its head</source><translation>アークを追加します。ノードを係り先へドラッグしても描けます</translation></message>
<message><source>Absent node</source><translation>不在のノード</translation></message>
<message><source>Find only places that have no such node</source><translation>このようなノードがない箇所だけを探します</translation></message>
<message><source>Node {}</source><translation>ノード{}</translation></message>
<message><source>Order of {} and {}</source><translation>{}と{}の順序</translation></message>
<message><source>Part of the node</source><translation>ノードの部分</translation></message>
<message><source>What the condition is about</source><translation>条件の対象</translation></message>
<message><source>has a value</source><translation>値がある</translation></message>
<message><source>lacks a value</source><translation>値がない</translation></message>
<message><source>lacks</source><translation>なし</translation></message>
<message><source>has</source><translation>あり</translation></message>
<message><source>New {} of {}</source><translation>{1}の新しい{0}</translation></message>
<message><source>Make {} {}</source><translation>{}を{}に変更</translation></message>
<message><source>(remove the {})</source><translation>（{}を削除）</translation></message>
<message><source>Split {} into {}</source><translation>{}を{}に分割</translation></message>
<message><source>{:,} here · {:,}</source><translation>この語で{:,} · {:,}</translation></message>
<message><source>feature</source><translation>素性</translation></message>
<message><source>Retype {}, or type a space to split it</source><translation>{}を入力し直す（空白を入れると分割）</translation></message>
<message><source>(no value)</source><translation>（値なし）</translation></message>
<message><source>{} is not made of {}.</source><translation>{}は{}をつないだものではありません。</translation></message>
<message><source>A feature is written Name=Value.</source><translation>素性は「名前=値」の形で書きます。</translation></message>
<message><source>entry · {:,}</source><translation>項目 · {:,}</translation></message>
<message><source>An earlier edit has changed this enhanced arc.</source><translation>この拡張係り受けは、先の編集で変更されています。</translation></message>
<message><source>tag set</source><translation>タグセット</translation></message>
<message><source>not in the tag set</source><translation>タグセット外</translation></message>
<message><source>split</source><translation>分割</translation></message>
<message><source>The system's language</source><translation>システムの言語</translation></message>
<message><source>{} layout</source><translation>{}レイアウト</translation></message>
<message><source>The language changes when corpusgui is next started.</source><translation>言語は、corpusguiを次に起動したときに切り替わります。</translation></message>
<message><source>Language</source><translation>言語</translation></message>
<message><source>Export the &amp;drawing…</source><translation>図をエクスポート(&amp;D)…</translation></message>
<message><source>Zoom &amp;in</source><translation>拡大(&amp;I)</translation></message>
<message><source>Zoom &amp;out</source><translation>縮小(&amp;O)</translation></message>
<message><source>&amp;Actual size</source><translation>実際の大きさ(&amp;A)</translation></message>
<message><source>&amp;Fit the whole sentence</source><translation>文全体を収める(&amp;F)</translation></message>
<message><source>&amp;Enlarge the sentence panel</source><translation>文のパネルを広げる(&amp;E)</translation></message>
<message><source>Wrap sentences of over {} &amp;tokens</source><translation>{}トークンを超える文を折り返す(&amp;T)</translation></message>
<message><source>&amp;Wrap every sentence</source><translation>すべての文を折り返す(&amp;W)</translation></message>
<message><source>All en&amp;hanced dependencies</source><translation>すべての拡張係り受け(&amp;H)</translation></message>
<message><source>&amp;Rows and layers…</source><translation>行と層(&amp;R)…</translation></message>
<message><source>A &amp;click on a word asks for its head</source><translation>語のクリックで係り先を選ぶ(&amp;C)</translation></message>
<message><source>&amp;Language</source><translation>言語 / Language(&amp;L)</translation></message>
<message><source>Rows</source><translation>行</translation></message>
<message><source>Layers</source><translation>層</translation></message>
<message><source>Chunks: {}</source><translation>チャンク: {}</translation></message>
<message><source>New from text…</source><translation>テキストから作成…</translation></message>
<message><source>Recent corpora</source><translation>最近のコーパス</translation></message>
<message><source>Recent</source><translation>最近開いたもの</translation></message>
<message><source>Open a folder…</source><translation>フォルダーを開く…</translation></message>
<message><source>Open a file…</source><translation>ファイルを開く…</translation></message>
<message><source>Open the sample</source><translation>サンプルを開く</translation></message>
<message><source>Search and correct annotated corpora, in their own files.</source><translation>注釈付きコーパスを、元のファイルのまま検索・修正します。</translation></message>
<message><source>CoNLL-U, CaboCha, KNP, MeCab, TEI, TIGER, brackets, vertical files and any XML</source><translation>CoNLL-U、CaboCha、KNP、MeCab、TEI、TIGER、括弧形式、縦形式、任意のXML</translation></message>
<message><source>Opening {}…</source><translation>{}を開いています…</translation></message>
<message><source>these two words in a row, in any letter case</source><translation>連続するこの2語（大文字・小文字を区別しない）</translation></message>
<message><source>one token with both values</source><translation>両方の値を持つ1トークン</translation></message>
<message><source>a regular expression; %c ignores case, %d diacritics</source><translation>正規表現。%cは大文字・小文字を、%dは発音区別符号を無視</translation></message>
<message><source>repeats (? * + {2,3}); @ marks the token to correct</source><translation>繰り返し（? * + {2,3}）。@は修正するトークンの印</translation></message>
<message><source>a single feature, at the start of a sentence</source><translation>文頭のトークンの、個別の素性</translation></message>
<message><source>labels, and a condition on them</source><translation>ラベルと、それについての条件</translation></message>
<message><source>metadata; also within chunk, or &lt;chunk/&gt; containing "cat"</source><translation>メタデータ。within chunkや&lt;chunk/&gt; containing "猫"も可</translation></message>
<message><source>a verb with an object and no subject</source><translation>目的語があり主語がない動詞</translation></message>
<message><source>corpusgui {}

Search and correct annotated corpora, in their own files.</source><translation>corpusgui {}

注釈付きコーパスを、元のファイルのまま検索・修正します。</translation></message>
<message><source>Opening</source><translation>読み込み中</translation></message>
<message><source>Query examples</source><translation>クエリの例</translation></message>
<message><source>The Japanese translation was written by a language model, and no person has reviewed it.</source><translation>日本語訳は言語モデルが作成したもので、人による校閲は受けていません。</translation></message>
<message><source>About corpusgui</source><translation>corpusguiについて</translation></message>
<message><source>Open a folder</source><translation>フォルダーを開く</translation></message>
<message><source>Discarding</source><translation>破棄中</translation></message>
<message><source>An export is still being written.</source><translation>エクスポートがまだ終わっていません。</translation></message>
<message><source>Attributes here: {}</source><translation>このコーパスの属性: {}</translation></message>
<message><source>The edits that were not saved last time are here again.</source><translation>前回保存されなかった編集を復元しました。</translation></message>
<message><source>Open a file</source><translation>ファイルを開く</translation></message>
<message><source>Saved {}</source><translation>{}を保存しました</translation></message>
<message><source>There was nothing to save.</source><translation>保存する変更はありません。</translation></message>
<message><source>Not saved: {}</source><translation>保存できません: {}</translation></message>
<message><source>Edits that you keep for later are here again when you reopen the corpus.</source><translation>「保留」にした編集は、次にこのコーパスを開いたときに復元されます。</translation></message>
<message><source>Stop it</source><translation>中止する</translation></message>
<message><source>Let it finish</source><translation>完了を待つ</translation></message>
<message><source>Finishing</source><translation>完了待ち</translation></message>
<message><source>In no known format, and skipped: {}</source><translation>形式が不明のためスキップしました: {}</translation></message>
<message><source>Your edits are kept, and can be saved later.</source><translation>編集内容は保持されており、後で保存できます。</translation></message>
<message><source>There are unsaved edits to {}.</source><translation>{}に未保存の編集があります。</translation></message>
<message><source>Save</source><translation>保存</translation></message>
<message><source>Keep for later</source><translation>保留</translation></message>
<message><source>Discard</source><translation>破棄</translation></message>
<message><source>{:,} unsaved files</source><translation>未保存{:,}ファイル</translation></message>
<message><source>Unsaved edits</source><translation>未保存の編集</translation></message>
<message><source>Fillers by frame</source><translation>フレーム別の格要素</translation></message>
<message><source>Fillers by slot</source><translation>スロット別の格要素</translation></message>
<message><source>word list</source><translation>頻度表</translation></message>
<message><source>The length of n-grams</source><translation>n-gramの長さ</translation></message>
<message><source>The parts to set side by side</source><translation>並べて比較する部分</translation></message>
<message><source>Subcorpora</source><translation>サブコーパス</translation></message>
<message><source>collocations</source><translation>コロケーション</translation></message>
<message><source>Word or query</source><translation>語またはクエリ</translation></message>
<message><source>the current hits</source><translation>現在のヒット</translation></message>
<message><source>Count for each value of</source><translation>この値ごとに集計</translation></message>
<message><source>Heads and dependents, instead of a window</source><translation>前後の範囲ではなく、係り先と係り元を数えます</translation></message>
<message><source>Of</source><translation>対象</translation></message>
<message><source>Across</source><translation>区分</translation></message>
<message><source>Window</source><translation>前後</translation></message>
<message><source>Rows for each value under “Across”, after the filter</source><translation>絞り込みの後、「区分」の値ごとに残す行数</translation></message>
<message><source>all</source><translation>すべて</translation></message>
<message><source>word sketch</source><translation>ワードスケッチ</translation></message>
<message><source>The other lemma</source><translation>もう一方の見出し語</translation></message>
<message><source>lemma</source><translation>見出し語</translation></message>
<message><source>Partners for each relation</source><translation>関係ごとの共起語の数</translation></message>
<message><source>What frames come from</source><translation>フレームの抽出元</translation></message>
<message><source>Show the &amp;shared contexts</source><translation>共通の文脈を表示(&amp;S)</translation></message>
<message><source>S&amp;ketch this word</source><translation>この語のワードスケッチ(&amp;K)</translation></message>
<message><source>N-gram</source><translation>n-gram</translation></message>
<message><source>There are no subcorpora yet. Make some in the search bar, or choose under “Across”.</source><translation>サブコーパスがまだありません。検索バーで作成するか、「区分」で選んでください。</translation></message>
<message><source>Lemma</source><translation>見出し語</translation></message>
<message><source>any tag</source><translation>任意のタグ</translation></message>
<message><source>links, if any</source><translation>リンク優先</translation></message>
<message><source>Best</source><translation>上位</translation></message>
<message><source>Based on</source><translation>抽出元</translation></message>
<message><source>With</source><translation>相手</translation></message>
<message><source>Type a lemma and press Enter, or choose “{}” under “In”.</source><translation>見出し語を入力してEnterを押すか、「範囲」で「{}」を選んでください。</translation></message>
<message><source>Type the other lemma under “With”.</source><translation>「相手」にもう一方の見出し語を入力してください。</translation></message>
<message><source>Keywords are those of one part against another. Choose the part under “In”.</source><translation>特徴語は、ある部分を別の部分と比べて求めます。「範囲」でその部分を選んでください。</translation></message>
<message><source>Tokens on the left</source><translation>左側のトークン数</translation></message>
<message><source>Tokens on the right</source><translation>右側のトークン数</translation></message>
<message><source>{} that you edited changed outside too, in {}.</source><translation>編集した{}が、外部でも変更されました（{}）。</translation></message>
<message><source>Marked the sentence as checked</source><translation>文を確認済みにしました</translation></message>
<message><source>Looking for an unchecked sentence</source><translation>未確認の文を検索中</translation></message>
<message><source>Linking from {}. Select the other end, in this sentence or another, and press Ctrl+Shift+N. Esc gives up.</source><translation>{}からのリンクを作成中です。この文か別の文でもう一方の端を選択し、Ctrl+Shift+Nを押してください。Escで中止します。</translation></message>
<message><source>Link to the selection</source><translation>選択したものへリンク</translation></message>
<message><source>{} in the corpus.</source><translation>コーパスには{}あります。</translation></message>
<message><source>Files</source><translation>ファイル</translation></message>
<message><source>Compare…</source><translation>比較…</translation></message>
<message><source>Opening the documents</source><translation>文書を準備中</translation></message>
<message><source>Searches</source><translation>検索履歴</translation></message>
<message><source>Files changed outside, and have been read again.</source><translation>ファイルが外部で変更されたため、読み込み直しました。</translation></message>
<message><source>Every sentence is checked.</source><translation>すべての文が確認済みです。</translation></message>
<message><source>{}: in no known format, and skipped</source><translation>{}: 形式が不明のためスキップしました</translation></message>
<message><source>Show all {}</source><translation>{}件すべてを表示</translation></message>
<message><source>{} left out.</source><translation>{}を除外しました。</translation></message>
<message><source>Indexing the text</source><translation>テキストの索引を作成中</translation></message>
<message><source>That would make a cycle: {} cannot depend on itself.</source><translation>循環してしまいます。{}は自分自身には係れません。</translation></message>
<message><source>That would make a cycle: {} already depends on {}.</source><translation>循環してしまいます。{}はすでに{}に係っています。</translation></message>
<message><source>An enhanced arc needs a relation, without a bar or a space.</source><translation>拡張係り受けのアークには、縦棒や空白を含まない関係が必要です。</translation></message>
<message><source>A word cannot depend on itself.</source><translation>語は自分自身には係れません。</translation></message>
<message><source>This sentence has no enhanced arc {} from {} to {}.</source><translation>この文に、{1}から{2}への拡張係り受け{0}はありません。</translation></message>
<message><source>That would cut a word off from the root of the enhanced graph. Give it another head first.</source><translation>拡張係り受けのルートから切り離される語ができてしまいます。先に別の係り先を付けてください。</translation></message>
<message><source>The dependencies of this sentence are between chunks, not between tokens.</source><translation>この文の係り受けは、トークン間ではなくチャンク間のものです。</translation></message>
<message><source>This sentence has no word or empty node {}.</source><translation>この文に語や空ノード{}はありません。</translation></message>
<message><source>A chunk layer</source><translation>チャンク層</translation></message>
<message><source>{} is in no chunk.</source><translation>{}はどのチャンクにも属していません。</translation></message>
<message><source>{} already starts a chunk.</source><translation>{}はすでにチャンクの先頭です。</translation></message>
<message><source>This is the last chunk, so there is none to join it with.</source><translation>最後のチャンクなので、結合する相手がありません。</translation></message>
<message><source>That would leave a chunk without tokens. Join the chunks instead.</source><translation>トークンのないチャンクができてしまいます。代わりにチャンクを結合してください。</translation></message>
<message><source>This sentence already has a chunk layer {}.</source><translation>この文にはすでにチャンク層{}があります。</translation></message>
<message><source>The head of a chunk must be one of its tokens.</source><translation>チャンクの主辞は、そのチャンクのトークンから選んでください。</translation></message>
<message><source>This chunk has no token that could hold its dependency.</source><translation>このチャンクには、係り受けを持たせられるトークンがありません。</translation></message>
<message><source>An attribute</source><translation>属性</translation></message>
<message><source>A value cannot hold a tab, a line break or another control character.</source><translation>値にタブ、改行などの制御文字は含められません。</translation></message>
<message><source>{} needs a name without control characters.</source><translation>{}には、制御文字を含まない名前が必要です。</translation></message>
<message><source>A word cannot be empty.</source><translation>表層形を空にはできません。</translation></message>
<message><source>A word cannot begin or end with a space.</source><translation>表層形の先頭や末尾に空白は置けません。</translation></message>
<message><source>This sentence has no {} {}.</source><translation>この文に{}{}はありません。</translation></message>
<message><source>A sentence can have at most {:,} tokens.</source><translation>1文は{:,}トークンまでです。</translation></message>
<message><source>That takes at least one token.</source><translation>トークンが1つ以上必要です。</translation></message>
<message><source>That takes at least two tokens.</source><translation>トークンが2つ以上必要です。</translation></message>
<message><source>A multiword token is one written word, so it cannot hold a space.</source><translation>複合トークンは表記上の1語なので、空白は含められません。</translation></message>
<message><source>Some of these tokens are already part of {}.</source><translation>これらのトークンの一部は、すでに{}に含まれています。</translation></message>
<message><source>A phrase needs at least one token or phrase.</source><translation>句にはトークンか句が1つ以上必要です。</translation></message>
<message><source>{} cannot go under {}, which is part of it.</source><translation>{}を、その一部である{}の下には移せません。</translation></message>
<message><source>A metadata entry</source><translation>メタデータの項目</translation></message>
<message><source>The name of a metadata entry cannot hold “=”, nor begin or end with a space.</source><translation>メタデータの項目名には「=」を含められず、先頭や末尾に空白も置けません。</translation></message>
<message><source>This text would disagree with the words. Edit the words, and the text follows.</source><translation>このテキストは語の並びと食い違います。語を編集すれば、テキストも合わせて変わります。</translation></message>
<message><source>The sentence already starts here.</source><translation>文はすでにここから始まっています。</translation></message>
<message><source>A sentence needs at least one token.</source><translation>文にはトークンが1つ以上必要です。</translation></message>
<message><source>A sentence id cannot be empty or hold a space.</source><translation>文IDは空にできず、空白も含められません。</translation></message>
<message><source>A sentence cannot start inside the multiword token {}.</source><translation>複合トークン{}の途中から文を始めることはできません。</translation></message>
<message><source>A link needs two different spans.</source><translation>リンクには異なる2つのスパンが必要です。</translation></message>
<message><source>These spans already have this link.</source><translation>これらのスパンにはすでにこのリンクがあります。</translation></message>
<message><source>{} is not one of span, link, group and phrase.</source><translation>{}はspan、link、group、phraseのどれでもありません。</translation></message>
<message><source>A group needs at least two different spans.</source><translation>グループには異なるスパンが2つ以上必要です。</translation></message>
<message><source>To split {}, choose a place between two of its characters.</source><translation>{}を分割するには、文字と文字の間を選んでください。</translation></message>
<message><source>A sentence needs at least one token. Delete the sentence instead.</source><translation>文にはトークンが1つ以上必要です。代わりに文を削除してください。</translation></message>
<message><source>A mention in the Entity attribute of MISC begins or ends here. Move it first.</source><translation>MISCのEntity属性のメンションがここで始まるか終わっています。先にそれを移してください。</translation></message>
<message><source>Only part of the multiword token {} is among these. Dissolve it first.</source><translation>複合トークン{}の一部だけが含まれています。先に複合トークンを解除してください。</translation></message>
<message><source>A feature is one name and one value, without a bar.</source><translation>素性は名前と値の1組で、縦棒は含められません。</translation></message>
<message><source>A span begins or ends inside {}, so its length must stay.</source><translation>{}の途中でスパンが始まるか終わるため、長さは変えられません。</translation></message>
<message><source>A head is the number of a token, or 0 for the root, not {}.</source><translation>係り先はトークンの番号（ルートは0）です。{}は使えません。</translation></message>
<message><source>SpaceAfter belongs on the multiword token, not on a word inside it.</source><translation>SpaceAfterは、複合トークンの中の語ではなく、複合トークン自体に付けます。</translation></message>
<message><source>the {} {}</source><translation>{}{}</translation></message>
<message><source>{}: {} removes or replaces it, and {} changes its {} to {}</source><translation>{}: {}は削除または置換し、{}は{}を{}に変更しています</translation></message>
<message><source>absent</source><translation>なし</translation></message>
<message><source>its words</source><translation>その語の並び</translation></message>
<message><source>ours has the tokens {} where theirs has {}</source><translation>自分側のトークンは{}、相手側は{}です</translation></message>
<message><source>{} removes the sentence, and the other side changes it</source><translation>{}は文を削除し、もう一方は変更しています</translation></message>
<message><source>both sides change a sentence that has no tokens</source><translation>トークンのない文を両側が変更しています</translation></message>
<message><source>the two sides together would leave no token</source><translation>両側の変更を合わせるとトークンが残りません</translation></message>
<message><source>{}: {} is {} in ours and {} in theirs</source><translation>{}: {}が、自分側では{}、相手側では{}です</translation></message>
<message><source>one side joins two sentences, and the other has made a new one between them</source><translation>一方は2つの文を結合し、もう一方はその間に新しい文を作っています</translation></message>
<message><source>the phrases of the two sides would not make a tree</source><translation>両側の句を合わせると木になりません</translation></message>
<message><source>a sentence starts at a word that the other side has removed or replaced</source><translation>もう一方が削除または置換した語から文が始まっています</translation></message>
<message><source>a {} ends at a word that the other side has removed or replaced</source><translation>もう一方が削除または置換した語が{}の端になっています</translation></message>
<message><source>a {} would not lie within one sentence</source><translation>{}が1つの文に収まらなくなります</translation></message>
<message><source>the {}s of the two sides would overlap</source><translation>両側の{}が重なってしまいます</translation></message>
<message><source>an arc would lead to a word that the other side has removed, replaced or put in another sentence</source><translation>もう一方が削除、置換、または別の文に移した語をアークが指してしまいます</translation></message>
<message><source>a chunk would depend on one that the other side has removed</source><translation>もう一方が削除したチャンクに係るチャンクができてしまいます</translation></message>
<message><source>the heads of the two sides would make several roots</source><translation>両側の係り先を合わせるとルートが複数になります</translation></message>
<message><source>the heads of the two sides would make a cycle</source><translation>両側の係り先を合わせると循環します</translation></message>
<message><source>a {} would lead to a span that the other side has removed</source><translation>もう一方が削除したスパンを{}が指してしまいます</translation></message>
<message><source>the main word of a chunk would lie outside it</source><translation>チャンクの主辞がチャンクの外に出てしまいます</translation></message>
<message><source>head is missing</source><translation>係り先が存在しません</translation></message>
<message><source>in a cycle</source><translation>循環しています</translation></message>
<message><source>crossing</source><translation>交差</translation></message>
<message><source>cycle</source><translation>循環</translation></message>
<message><source>dangling</source><translation>存在しない係り先</translation></message>
<message><source>roots</source><translation>複数のルート</translation></message>
<message><source>unattached</source><translation>係り先なし</translation></message>
<message><source>spacing</source><translation>空白</translation></message>
<message><source>tag</source><translation>タグ</translation></message>
<message><source>id</source><translation>ID</translation></message>
<message><source>the empty node {}</source><translation>空ノード{}</translation></message>
<message><source>the sentence has {} ids: {}</source><translation>文にIDが{}個あります: {}</translation></message>
<message><source>{} have no head</source><translation>{}に係り先がありません</translation></message>
<message><source>{} has no head</source><translation>{}に係り先がありません</translation></message>
<message><source>the enhanced head {} of {} is not in the sentence</source><translation>{1}の拡張係り受けの係り先{0}が文の中にありません</translation></message>
<message><source>the text has {} for {}</source><translation>{1}がテキストでは{0}になっています</translation></message>
<message><source>the text goes on after the last token: {}</source><translation>最後のトークンの後にもテキストが続いています: {}</translation></message>
<message><source>{} roots, where only one is allowed: {}</source><translation>ルートは1つのはずが{}個あります: {}</translation></message>
<message><source>crossing arcs at {}</source><translation>{}でアークが交差しています</translation></message>
<message><source>the text has {} where the tokens have {} ({})</source><translation>テキストでは{}ですが、トークンは{}（{}）です</translation></message>
<message><source>the text ends where the tokens have {} ({})</source><translation>トークン{}（{}）の手前でテキストが終わっています</translation></message>
<message><source>the text has a space after {}, which has SpaceAfter=No</source><translation>{}にはSpaceAfter=Noがありますが、テキストでは後に空白があります</translation></message>
<message><source>the text has no space after {}, which lacks SpaceAfter=No</source><translation>{}にはSpaceAfter=Noがありませんが、テキストでは後に空白がありません</translation></message>
<message><source>the head of {} is not in the sentence</source><translation>{}の係り先が文の中にありません</translation></message>
<message><source>{} depend on one another in a cycle</source><translation>{}の係り受けが循環しています</translation></message>
<message><source>{} is its own head, which is a cycle</source><translation>{}は自分自身に係っていて、循環しています</translation></message>
<message><source>{} is not in the tag set of {}</source><translation>{}は{}のタグセットにありません</translation></message>
<message><source>{} is its own enhanced head, which is a cycle</source><translation>{}は拡張係り受けで自分自身に係っていて、循環しています</translation></message>
<message><source>Unlink {} and {}</source><translation>{}と{}の対応付けを解除</translation></message>
<message><source>Link {} and {}</source><translation>{}と{}を対応付け</translation></message>
<message><source>Finding correspondences</source><translation>対応を探索中</translation></message>
<message><source>EDICT is read as EUC-JP, and a table with tabs as UTF-8</source><translation>EDICTはEUC-JP、タブ区切りの表はUTF-8として読み込みます</translation></message>
<message><source>{} has no entries.</source><translation>{}に項目がありません。</translation></message>
<message><source>Save the table as UTF-8</source><translation>表はUTF-8で保存してください</translation></message>
<message><source>{}, line {}: expected WORD [READING] /GLOSS/, or WORD, a tab and GLOSS.</source><translation>{}の{}行目: 「語 [読み] /訳語/」の形か、語、タブ、訳語の順に書いてください。</translation></message>
<message><source>{}, line {}: expected two columns with a tab between them.</source><translation>{}の{}行目: タブで区切った2列が必要です。</translation></message>
<message><source>{} is not a link such as 2-3</source><translation>{}は2-3のようなリンクではありません</translation></message>
<message><source>{} lies outside the {} and {} tokens, counted from {}</source><translation>{}は、{}個と{}個のトークン（{}から数えます）の範囲外です</translation></message>
<message><source>Read links from {}</source><translation>{}からリンクを読み込み</translation></message>
<message><source>Sentences are paired by id or by order, and the languages are two, such as ja,en.</source><translation>文はidかorderで対にし、言語はja,enのように2つ指定します。</translation></message>
<message><source>{} has {}, but there are {}.</source><translation>{}は{}ですが、対訳は{}です。</translation></message>
<message><source>To be paired by id, each sentence needs an id of its own that the other side uses too.</source><translation>IDで対にするには、各文に、両側で共通の一意なIDが必要です。</translation></message>
<message><source> Pair them by id (--by id) to use those that both have.</source><translation>両側にある文だけを使うには、IDで対にしてください（--by id）。</translation></message>
<message><source>{} has {}, but {} has {:,}, so they cannot be paired in order.{}</source><translation>{}は{}、{}は{:,}文なので、順番どおりには対にできません。{}</translation></message>
<message><source>{} is not TMX, so name its translation as well.</source><translation>{}はTMXではないため、訳文のほうも指定してください。</translation></message>
<message><source>Set the links of {}</source><translation>{}のリンクを設定</translation></message>
<message><source>{:,} lines</source><translation>{:,}行</translation></message>
<message><source>a second language</source><translation>2つ目の言語</translation></message>
<message><source>{} has {}, but not {}.</source><translation>{}には{}がありますが、{}はありません。</translation></message>
<message><source>Finding examples</source><translation>用例を探索中</translation></message>
<message><source>Registering examples</source><translation>用例を登録中</translation></message>
<message><source>Learning correspondences</source><translation>対応を学習中</translation></message>
<message><source>Give one sentence, of up to {} words.</source><translation>{}語までの文を1つ入力してください。</translation></message>
<message><source>This line is longer than the limit of {:,} characters.</source><translation>この行は上限の{:,}文字を超えています。</translation></message>
<message><source>No sentence has a translation, so there are no examples.</source><translation>訳のある文がないため、用例がありません。</translation></message>
<message><source>There is no metadata {}. There are {}.</source><translation>メタデータ{}はありません。あるのは{}です。</translation></message>
<message><source> A value goes in quotes, as in "{}".</source><translation>値は"{}"のように引用符で囲みます。</translation></message>
<message><source>This query can match without any token. Make at least one token required.</source><translation>このクエリはトークンがなくても一致してしまいます。少なくとも1つのトークンを必須にしてください。</translation></message>
<message><source>With its repeats written out, this query is past the limit of {:,} tokens.</source><translation>繰り返しを展開すると、このクエリは上限の{:,}トークンを超えます。</translation></message>
<message><source>Boxes can show only a sequence of words.</source><translation>ボックスで表せるのは語の並びだけです。</translation></message>
<message><source>Boxes can show only conditions on a word's own attributes.</source><translation>ボックスで表せるのは、その語自身の属性の条件だけです。</translation></message>
<message><source>Boxes cannot show a condition after ::.</source><translation>ボックスでは::の後の条件を表せません。</translation></message>
<message><source>Boxes cannot show “within” or “containing”.</source><translation>ボックスでは「within」や「containing」を表せません。</translation></message>
<message><source>Boxes cannot show the matching strategy (?{}).</source><translation>ボックスでは照合方式(?{})を表せません。</translation></message>
<message><source>Only one box can be the key, and this query has several words marked with @.</source><translation>キーにできるボックスは1つですが、このクエリでは複数の語に@が付いています。</translation></message>
<message><source>Boxes need a condition on at least one word.</source><translation>ボックスでは、少なくとも1つの語に条件が必要です。</translation></message>
<message><source>All the conditions in a box must hold, so boxes cannot show this “or” (|).</source><translation>ボックス内の条件はすべて満たす必要があるため、この「または」（|）は表せません。</translation></message>
<message><source>An empty field asks for nothing, so boxes cannot show an empty value.</source><translation>空欄は条件なしの意味なので、ボックスでは空の値を表せません。</translation></message>
<message><source>Boxes cannot show a choice (|) between words or sequences.</source><translation>ボックスでは語や語の並びの選択（|）を表せません。</translation></message>
<message><source>Boxes can repeat one word, but not a group in parentheses.</source><translation>ボックスで繰り返せるのは1語だけで、括弧でまとめた並びは繰り返せません。</translation></message>
<message><source>The only edges that boxes can show are &lt;s&gt; at the start and &lt;/s&gt; at the end.</source><translation>ボックスで表せる境界は、先頭の&lt;s&gt;と末尾の&lt;/s&gt;だけです。</translation></message>
<message><source>A box compares a whole value, and not the items between its bars.</source><translation>ボックスは値全体を比較します。縦棒で区切られた個々の項目は比較できません。</translation></message>
<message><source>A box compares an attribute with a value, and not with another attribute or word.</source><translation>ボックスは属性を値と比較します。ほかの属性や語とは比較できません。</translation></message>
<message><source>Boxes cannot show labels such as “a:”.</source><translation>ボックスでは「a:」のようなラベルを表せません。</translation></message>
<message><source>count</source><translation>件数</translation></message>
<message><source>There is no column {}. The columns are {}.</source><translation>列{}はありません。列は{}です。</translation></message>
<message><source>Compare {} with a number, as in {}&gt;=5.</source><translation>{}は、{}&gt;=5のように数値と比較してください。</translation></message>
<message><source>These hits are from another corpus, or from before its files changed. Search again.</source><translation>これらのヒットは別のコーパスのものか、ファイルが変更される前のものです。もう一度検索してください。</translation></message>
<message><source>The size of a sample and its seed are whole numbers from 0 to 4,294,967,295.</source><translation>サンプルの大きさと乱数の種は、0から4,294,967,295までの整数です。</translation></message>
<message><source>ends in {}</source><translation>末尾が{}</translation></message>
<message><source>these very words</source><translation>まったく同じ語の並び</translation></message>
<message><source>depends on {}</source><translation>{}に係る</translation></message>
<message><source>as {}</source><translation>関係が{}</translation></message>
<message><source>directly before {}</source><translation>{}の直前</translation></message>
<message><source>before {}</source><translation>{}より前</translation></message>
<message><source>The labels of this query can be placed in too many ways. Limit the gaps between them.</source><translation>このクエリはラベルの割り当て方が多すぎます。ラベル間の間隔を制限してください。</translation></message>
<message><source>This query has more than {:,} matches, too many to hold. Make it more specific.</source><translation>このクエリの一致は{:,}件を超え、保持しきれません。条件を絞ってください。</translation></message>
<message><source>lookahead conditions</source><translation>先読み条件</translation></message>
<message><source>numbered targets</source><translation>番号付きターゲット</translation></message>
<message><source>macros</source><translation>マクロ</translation></message>
<message><source>variables</source><translation>変数</translation></message>
<message><source>A query can be at most {:,} characters long.</source><translation>クエリは{:,}文字までです。</translation></message>
<message><source>A hit stays in one sentence, so a document can only follow within. Try the Documents search.</source><translation>ヒットは1文に収まるため、文書はwithinの後にだけ書けます。文書検索をお試しください。</translation></message>
<message><source>an attribute, as in pos="NOUN"</source><translation>pos="NOUN"のような属性</translation></message>
<message><source>Expected {}, found {}.</source><translation>{}が必要な位置に{}があります。</translation></message>
<message><source>CQP's {} is not supported.</source><translation>CQPの{}には対応していません。</translation></message>
<message><source>a token in [brackets] or "quotes", or the end of the query</source><translation>[角括弧]か"引用符"で囲んだトークン、またはクエリの終わり</translation></message>
<message><source>s, chunk, span, phrase or the name of a chunk layer</source><translation>s、chunk、span、phrase、またはチャンク層の名前</translation></message>
<message><source>Put this after the query, as in: within &lt;{} … /&gt;.</source><translation>これはwithin &lt;{} … /&gt;のようにクエリの後に置いてください。</translation></message>
<message><source>, as in {}</source><translation>（例: {}）</translation></message>
<message><source>a token in [brackets] or "quotes"{}</source><translation>[角括弧]か"引用符"で囲んだトークン{}</translation></message>
<message><source>The first number of a repeat cannot be the larger.</source><translation>繰り返しの最初の数は、2番目の数より大きくできません。</translation></message>
<message><source>This number is too large.</source><translation>この数は大きすぎます。</translation></message>
<message><source>= or !=</source><translation>=か!=</translation></message>
<message><source>Functions such as {}() are not supported.</source><translation>{}()のような関数には対応していません。</translation></message>
<message><source>a value in "quotes"</source><translation>"引用符"で囲んだ値</translation></message>
<message><source>This {} is never closed with {}.</source><translation>この{}は{}で閉じられていません。</translation></message>
<message><source>This quotation mark is never closed.</source><translation>この引用符は閉じられていません。</translation></message>
<message><source>Use straight quotation marks (") around a value.</source><translation>値は半角の二重引用符（"）で囲んでください。</translation></message>
<message><source>The matching strategies are {}.</source><translation>照合方式は{}です。</translation></message>
<message><source>Put the constraint before within and containing.</source><translation>制約はwithinやcontainingの前に置いてください。</translation></message>
<message><source>No token has the label {}.</source><translation>ラベル{}の付いたトークンがありません。</translation></message>
<message><source>A chunk, span or phrase has only a label.</source><translation>チャンク、スパン、句にあるのはlabelだけです。</translation></message>
<message><source>{} can be used only after ::.</source><translation>{}は::の後でだけ使えます。</translation></message>
<message><source>an attribute after the label</source><translation>ラベルに続く属性</translation></message>
<message><source>Put a value in quotes, as in "{}". </source><translation>値は"{}"のように引用符で囲んでください。</translation></message>
<message><source>{}After ::, an attribute needs a label, as in a.{}.</source><translation>{}::の後では、a.{}のように属性にラベルが必要です。</translation></message>
<message><source>The flags are %c (any case), %d (any diacritics) and %l (literal).</source><translation>フラグは%c（大文字と小文字を区別しない）、%d（発音区別符号を区別しない）、%l（文字どおり）です。</translation></message>
<message><source>&amp;, | or ]</source><translation>&amp;、|、]のいずれか</translation></message>
<message><source>CQP's {} are not supported.</source><translation>CQPの{}には対応していません。</translation></message>
<message><source>the end</source><translation>クエリの終わり</translation></message>
<message><source>{} is a built-in label. Choose another name.</source><translation>{}は組み込みのラベルです。別の名前にしてください。</translation></message>
<message><source>With its counted repeats written out, this regular expression has over {:,} parts.</source><translation>この正規表現は、回数指定の繰り返しを展開すると要素が{:,}個を超えます。</translation></message>
<message><source>This regular expression takes too long and was stopped. Repeats within repeats often do that.</source><translation>この正規表現は時間がかかりすぎるため中止しました。繰り返しの入れ子がよくある原因です。</translation></message>
<message><source> To find the character itself, write \{}.</source><translation>この文字そのものを探すには\{}と書きます。</translation></message>
<message><source>This is not a regular expression: {}.{}</source><translation>正規表現として正しくありません: {}。{}</translation></message>
<message><source>This regular expression is too complex, or not valid.</source><translation>この正規表現は複雑すぎるか、正しくありません。</translation></message>
<message><source>This regular expression is too complex to search the text with.</source><translation>この正規表現は複雑すぎて、テキスト検索には使えません。</translation></message>
<message><source>Type some text to find.</source><translation>検索するテキストを入力してください。</translation></message>
<message><source>This regular expression matches no characters, so there is nothing to find.</source><translation>この正規表現はどの文字にも一致しないため、検索できません。</translation></message>
<message><source>This regular expression takes too long and was stopped. Try it with fewer repeats.</source><translation>この正規表現は時間がかかりすぎるため中止しました。繰り返しを減らしてみてください。</translation></message>
<message><source>There is no layer {}. This corpus has {}.</source><translation>層{}はありません。このコーパスにあるのは{}です。</translation></message>
<message><source>Distances count from 1.</source><translation>距離は1から数えます。</translation></message>
<message><source>Cannot use {}; keys look like R1, L2.pos or lemma. {}</source><translation>{}は使えません。キーはR1、L2.pos、lemmaのように書きます。{}</translation></message>
<message><source>Cannot tell the format of {}. Choose one of {}.</source><translation>{}の形式を判別できません。{}から選んでください。</translation></message>
<message><source>A spreadsheet has at most {:,} columns. Use TSV, CSV or JSON.</source><translation>スプレッドシートは{:,}列までです。TSV、CSV、JSONを使ってください。</translation></message>
<message><source>A cell of XLSX holds {:,} characters. Use TSV, CSV or JSON.</source><translation>XLSXのセルに入るのは{:,}文字までです。TSV、CSV、JSONを使ってください。</translation></message>
<message><source>Not every node can be absent: a hit needs one that is there.</source><translation>すべてのノードを「なし」にはできません。ヒットには存在するノードが1つ必要です。</translation></message>
<message><source>A pattern can have at most {} nodes.</source><translation>パターンのノードは{}個までです。</translation></message>
<message><source>{} has two heads, so nothing can match.</source><translation>{}に係り先が2つあるため、何にも一致しません。</translation></message>
<message><source>A tree pattern cannot name this attribute.</source><translation>この属性は木パターンでは指定できません。</translation></message>
<message><source>The builder cannot draw an arc from a node to itself.</source><translation>ビルダーでは、ノードから自分自身へのアークは描けません。</translation></message>
<message><source>A {} cannot depend on a {}: an arc joins nodes of one kind.</source><translation>{}は{}には係れません。アークは同じ種類のノードを結びます。</translation></message>
<message><source>An arc at any depth needs a node at both ends.</source><translation>深さを問わないアークには、両端にノードが必要です。</translation></message>
<message><source>This is not a tree pattern, which starts with the word “pattern”.</source><translation>木パターンではありません。木パターンは「pattern」で始まります。</translation></message>
<message><source>The builder needs at least one condition, arc or order.</source><translation>ビルダーには、条件、アーク、順序のどれかが1つ以上必要です。</translation></message>
<message><source>The builder cannot show a “with” block.</source><translation>ビルダーでは「with」ブロックを表せません。</translation></message>
<message><source>The builder can show the words of {} only as a fixed sequence with plain conditions.</source><translation>ビルダーでは、{}の語は、単純な条件からなる固定の並びとしてしか表せません。</translation></message>
<message><source>An empty field asks for nothing, so the builder cannot show an empty value.</source><translation>空欄は条件なしの意味なので、ビルダーでは空の値を表せません。</translation></message>
<message><source>The builder cannot show these alternatives for {} in one field.</source><translation>ビルダーでは、{}のこれらの選択肢を1つの欄で表せません。</translation></message>
<message><source>The builder shows order between neighbours, and these nodes cannot be put in one row.</source><translation>ビルダーは隣どうしの順序を表しますが、これらのノードは1列に並べられません。</translation></message>
<message><source>The builder cannot compare the features of two nodes.</source><translation>ビルダーでは2つのノードの素性を比較できません。</translation></message>
<message><source>The builder cannot show one node inside another (“in”).</source><translation>ビルダーではノードの包含（「in」）を表せません。</translation></message>
<message><source>Only nodes and arcs can be absent, not a condition or an order of nodes that are there.</source><translation>「なし」にできるのはノードとアークだけで、存在するノードの条件や順序はできません。</translation></message>
<message><source>Each absent part is ruled out by itself, but this “without” rules out several together.</source><translation>「なし」の部分は1つずつ除外されますが、この「without」は複数をまとめて除外しています。</translation></message>
<message><source>All the conditions of a node must hold, so the builder cannot show […] | […].</source><translation>ノードの条件はすべて満たす必要があるため、ビルダーでは[…] | […]を表せません。</translation></message>
<message><source>An empty field asks for nothing, so the builder cannot show an empty label.</source><translation>空欄は条件なしの意味なので、ビルダーでは空のラベルを表せません。</translation></message>
<message><source>Grew's global and meta are not supported. Metadata are features, as in [s_speaker=x].</source><translation>Grewのglobalとmetaには対応していません。メタデータは[s_speaker=x]のように素性として書きます。</translation></message>
<message><source>Grew's delta() and length() are not supported.</source><translation>Grewのdelta()とlength()には対応していません。</translation></message>
<message><source>Grew's comparisons of edges are not supported.</source><translation>Grewのエッジどうしの比較には対応していません。</translation></message>
<message><source>Grew's rewriting commands are not run.</source><translation>Grewの書き換えコマンドは実行しません。</translation></message>
<message><source>the name of a node</source><translation>ノード名</translation></message>
<message><source>[features], an arc such as -[obj]-&gt;, or one of &lt; &lt;&lt; -&gt;&gt; in</source><translation>[素性]、-[obj]-&gt;のようなアーク、または&lt; &lt;&lt; -&gt;&gt; inのいずれか</translation></message>
<message><source>the name of a feature</source><translation>素性名</translation></message>
<message><source>pattern, with or without</source><translation>pattern、with、withoutのいずれか</translation></message>
<message><source>A pattern can have at most {} clauses.</source><translation>パターンの節は{}個までです。</translation></message>
<message><source>A tree query needs a pattern block.</source><translation>木クエリにはpatternブロックが必要です。</translation></message>
<message><source>-&gt; or -[label]-&gt;</source><translation>-&gt;か-[ラベル]-&gt;</translation></message>
<message><source>Of Grew's features of edges, only 1=, 2= and !2 are supported.</source><translation>Grewのエッジの素性のうち、対応しているのは1=、2=、!2だけです。</translation></message>
<message><source>Dominance takes no label. Write A -&gt;&gt; B.</source><translation>支配関係にラベルは付けられません。A -&gt;&gt; Bと書いてください。</translation></message>
<message><source>Grew's comparisons of numbers are not supported.</source><translation>Grewの数値の比較には対応していません。</translation></message>
<message><source>CQL in braces, as in { "word" }</source><translation>{ "word" }のように波括弧で囲んだCQL</translation></message>
<message><source>{} is already a node of another kind.</source><translation>{}はすでに別の種類のノードです。</translation></message>
<message><source>A {} has only a label. Test its words with contains, starts, ends or is.</source><translation>{}にあるのはlabelだけです。語はcontains、starts、ends、isで調べてください。</translation></message>
<message><source>Grew's non-injective nodes ($) are not supported.</source><translation>Grewの非単射ノード（$）には対応していません。</translation></message>
<message><source>This block is empty.</source><translation>このブロックは空です。</translation></message>
<message><source>Grew's comparisons with edges are not supported.</source><translation>Grewのエッジとの比較には対応していません。</translation></message>
<message><source>Grew's features of edges are not supported.</source><translation>Grewのエッジの素性には対応していません。</translation></message>
<message><source>Enhanced edges are not supported. Test the column: [deps=re".*:nsubj.*"].</source><translation>拡張係り受けのエッジには対応していません。[deps=re".*:nsubj.*"]のように列を調べてください。</translation></message>
<message><source>= or &lt;&gt;</source><translation>=か&lt;&gt;</translation></message>
<message><source>In Grew, \| and \( are operators here. Write | and ( for those, or /…/ for the characters.</source><translation>Grewでは、ここの\|と\(は演算子です。演算子なら|と(、文字そのものなら/…/と書いてください。</translation></message>
<message><source>{} is one word. Declare it first, as in: chunk {}.</source><translation>{}は1語です。chunk {}のように先に宣言してください。</translation></message>
<message><source>; or }</source><translation>;か}</translation></message>
<message><source>, or ]</source><translation>,か]</translation></message>
<message><source>Only the features of words can be compared.</source><translation>比較できるのは語の素性だけです。</translation></message>
<message><source>a value, as in NOUN, "n't" or re"un.*"</source><translation>NOUN、"n't"、re"un.*"のような値</translation></message>
<message><source>An arc joins two nodes of one kind, or a phrase and a word. For a word in a chunk, write W in C.</source><translation>アークが結ぶのは、同じ種類の2つのノードか、句と語です。チャンク内の語はW in Cと書きます。</translation></message>
<message><source>Fillers</source><translation>格要素</translation></message>
<message><source>From the annotated links.</source><translation>付与されたリンクに基づきます。</translation></message>
<message><source>From the dependencies.</source><translation>係り受けに基づきます。</translation></message>
<message><source>frame</source><translation>格フレーム</translation></message>
<message><source>percent</source><translation>割合（%）</translation></message>
<message><source>fillers</source><translation>格要素</translation></message>
<message><source>slot</source><translation>スロット</translation></message>
<message><source>Frames come from {}.</source><translation>格フレームの情報源は{}です。</translation></message>
<message><source>No argument is annotated.</source><translation>項が付与されていません。</translation></message>
<message><source>Following the links</source><translation>リンクをたどっています</translation></message>
<message><source>frequency</source><translation>頻度</translation></message>
<message><source>A window is two numbers from 0: the tokens on the left, and those on the right.</source><translation>範囲は、左と右のトークン数を表す0以上の2つの数です。</translation></message>
<message><source>left</source><translation>左</translation></message>
<message><source>right</source><translation>右</translation></message>
<message><source>missed</source><translation>見落とし</translation></message>
<message><source>wrong</source><translation>誤り</translation></message>
<message><source>{} in {:,} of {}.</source><translation>{2}のうち{1:,}文書に{0}。</translation></message>
<message><source>{}, {}, {}, {}; {:.1%} checked.</source><translation>{}、{}、{}、{}。確認済みは{:.1%}です。</translation></message>
<message><source>Hits by document</source><translation>文書別のヒット</translation></message>
<message><source>hundredth</source><translation>区間</translation></message>
<message><source>Hits in each hundredth of the text</source><translation>テキストを100等分した区間ごとのヒット</translation></message>
<message><source>{:,} word forms</source><translation>異なり{:,}語</translation></message>
<message><source>Sentences checked</source><translation>確認済みの文</translation></message>
<message><source>per_million</source><translation>100万語あたり</translation></message>
<message><source>An overview is of {}.</source><translation>概要の対象は{}です。</translation></message>
<message><source>length</source><translation>長さ</translation></message>
<message><source>Sentences by length</source><translation>長さ別の文数</translation></message>
<message><source>Sentences by document</source><translation>文書別の文数</translation></message>
<message><source>There is no relation {}. There are {}.</source><translation>関係{}はありません。あるのは{}です。</translation></message>
<message><source>Name an attribute to count by, such as lemma.</source><translation>lemmaなど、集計する属性を指定してください。</translation></message>
<message><source>An n-gram has from 1 to {} tokens.</source><translation>n-gramの長さは1から{}トークンまでです。</translation></message>
<message><source>mi</source><translation>MI</translation></message>
<message><source>t_score</source><translation>tスコア</translation></message>
<message><source>log_likelihood</source><translation>対数尤度比</translation></message>
<message><source>log_dice</source><translation>logDice</translation></message>
<message><source>log_ratio</source><translation>対数比</translation></message>
<message><source>pattern</source><translation>パターン</translation></message>
<message><source>support</source><translation>支持度</translation></message>
<message><source>support_in</source><translation>支持度（対象）</translation></message>
<message><source>support_against</source><translation>支持度（比較先）</translation></message>
<message><source>heads</source><translation>係り先</translation></message>
<message><source>relations</source><translation>関係</translation></message>
<message><source>{:,} sentences against {:,}</source><translation>{:,}文と{:,}文の比較</translation></message>
<message><source>Mining</source><translation>マイニング中</translation></message>
<message><source>Listing the patterns</source><translation>パターンを列挙中</translation></message>
<message><source>Name an attribute to mine, such as lemma.</source><translation>lemmaなど、マイニングする属性を指定してください。</translation></message>
<message><source>The least support is a number of sentences, from 1.</source><translation>最小支持度は1以上の文数です。</translation></message>
<message><source>The least length is a number of items, from 1.</source><translation>最小の長さは1以上の項目数です。</translation></message>
<message><source>The greatest length must be at least {}.</source><translation>最大の長さは{}以上にしてください。</translation></message>
<message><source>The greatest gap is a number of tokens, from 0.</source><translation>最大の間隔は0以上のトークン数です。</translation></message>
<message><source>Only sequences have gaps.</source><translation>間隔を指定できるのは系列だけです。</translation></message>
<message><source>Only dependency trees have relations.</source><translation>関係を使えるのは係り受け木だけです。</translation></message>
<message><source>The limit on patterns is a number from 1 to {:,}.</source><translation>パターン数の上限は1から{:,}までの数です。</translation></message>
<message><source>{}, leaving the {:,} in both to the first.</source><translation>{}（両方に属する{:,}文は前者に含めます）。</translation></message>
<message><source>Pattern</source><translation>パターン</translation></message>
<message><source>percent_in</source><translation>割合（対象）</translation></message>
<message><source>percent_against</source><translation>割合（比較先）</translation></message>
<message><source>The list may be incomplete: a subtree has at most {} nodes.</source><translation>一覧は不完全な可能性があります。部分木のノードは{}個までです。</translation></message>
<message><source>The list is incomplete: it is whole only from a support of {:,} up. The limit is {:,} patterns with {:,} items in all. Raise the support, or limit the length.</source><translation>一覧は不完全です。漏れがないのは支持度{:,}以上だけです。上限はパターン{:,}個、項目の合計{:,}個です。支持度を上げるか、長さを制限してください。</translation></message>
<message><source>The corpus was edited just now. Try again.</source><translation>コーパスがたった今編集されました。もう一度お試しください。</translation></message>
<message><source>To compare, mine a subcorpus or hits, and not the whole corpus.</source><translation>比較するには、コーパス全体ではなく、サブコーパスかヒットをマイニングしてください。</translation></message>
<message><source>Each of the two parts needs sentences of its own.</source><translation>2つの部分のそれぞれに、そちらだけに属する文が必要です。</translation></message>
<message><source>query</source><translation>クエリ</translation></message>
<message><source>Finding the closed patterns</source><translation>飽和パターンを探索中</translation></message>
<message><source>This corpus has no {} trees.</source><translation>このコーパスには{}の木がありません。</translation></message>
<message><source>Trees are dependency or phrase.</source><translation>木の種類はdependencyかphraseです。</translation></message>
<message><source>Slots</source><translation>スロット</translation></message>
<message><source>item</source><translation>項目</translation></message>
<message><source>in_contexts</source><translation>文脈内の件数</translation></message>
<message><source>Not found as a {}: {}.</source><translation>{}として見つからないもの: {}。</translation></message>
<message><source>Finding candidates</source><translation>候補を探索中</translation></message>
<message><source>context</source><translation>文脈</translation></message>
<message><source>score</source><translation>スコア</translation></message>
<message><source>items</source><translation>項目</translation></message>
<message><source>candidates</source><translation>候補</translation></message>
<message><source>listed</source><translation>リスト内</translation></message>
<message><source>contexts</source><translation>文脈</translation></message>
<message><source>best contexts</source><translation>主な文脈</translation></message>
<message><source>Give a few words or names to start from.</source><translation>手がかりにする語や名前をいくつか入力してください。</translation></message>
<message><source>An item has at most {} characters, and {} has more.</source><translation>項目は{}文字までですが、{}はそれを超えています。</translation></message>
<message><source>A list is made of an attribute of words, and {} is metadata.</source><translation>リストは語の属性から作りますが、{}はメタデータです。</translation></message>
<message><source>There is no {} {} here. Letter case counts.</source><translation>ここには{}が{}の語はありません。大文字と小文字は区別されます。</translation></message>
<message><source>Listed</source><translation>リスト内</translation></message>
<message><source>Comparing contexts</source><translation>文脈を比較中</translation></message>
<message><source>Candidate</source><translation>候補</translation></message>
<message><source>No other word shares a context with it.</source><translation>文脈を共有する語はほかにありません。</translation></message>
<message><source>other</source><translation>相手の語</translation></message>
<message><source>similarity</source><translation>類似度</translation></message>
<message><source>shared</source><translation>共有数</translation></message>
<message><source>weight</source><translation>重み</translation></message>
<message><source>Collecting the contexts</source><translation>文脈を収集中</translation></message>
<message><source>The number of similar words is at least 1.</source><translation>類似語の数は1以上にしてください。</translation></message>
<message><source>There are no dependencies to count.</source><translation>集計する係り受けがありません。</translation></message>
<message><source>in_relation</source><translation>関係内の総数</translation></message>
<message><source>The {} {} does not occur here as {}.</source><translation>{}が{}の語は、ここには{}としては出現しません。</translation></message>
<message><source>The {} {} does not occur here.</source><translation>{}が{}の語は、ここには出現しません。</translation></message>
<message><source>The number of partners for each relation is at least 1.</source><translation>関係ごとの共起語の数は1以上にしてください。</translation></message>
<message><source>The columns that count hits are {}.</source><translation>ヒットを数える列は{}です。</translation></message>
<message><source>A data frame needs pandas: pip install pandas</source><translation>データフレームにはpandasが必要です: pip install pandas</translation></message>
<message><source>reference</source><translation>参照側</translation></message>
<message><source>reference_per_million</source><translation>参照側100万語あたり</translation></message>
<message><source>Measuring the dispersion</source><translation>散らばりを計測中</translation></message>
<message><source>documents</source><translation>文書</translation></message>
<message><source>dispersion</source><translation>散らばり</translation></message>
<message><source>{:,} rows for {:,} parts are more than {:,} counts.</source><translation>{:,}行×{:,}区分では、上限の{:,}個を超えます。</translation></message>
<message><source>Keywords compare two parts of the corpus. Choose a subcorpus or some hits.</source><translation>特徴語はコーパスの2つの部分を比較します。サブコーパスかヒットを選んでください。</translation></message>
<message><source>Sentences were added or removed while they were counted. Count again.</source><translation>集計中に文が追加または削除されました。もう一度集計してください。</translation></message>
<message><source>{} has {:,} values, and up to {} can stand side by side.</source><translation>{}には値が{:,}種類ありますが、並べられるのは{}種類までです。</translation></message>
</context></TS>
