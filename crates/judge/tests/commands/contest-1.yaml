version: 1
zips: [week 1.zip]
rules: noip
problems:
  coin:
    data: cases/first
    time: 2s
    memory: 512m
    score: 50
    filename: money
    flags: -DFACTOR=2
  split:
    files: false
    checker: data/split/any.c
    checker_type: hustoj
    ignore_config: true
  area: {files: false, tolerance: 1e-6}
  tree:
    files: false
    subtasks:
      - {score: 30, cases: [1]}
      - {id: 2, score: 50, type: min, cases: [tree2, 3], time: 3s, memory: 64m}
      - {score: 20, cases: [1], if: [2]}
  old: {skip: true}
corrections:
  - {pupil: 李四, problem: coin, mark: 40, reason: 第 3 组数据有误}
