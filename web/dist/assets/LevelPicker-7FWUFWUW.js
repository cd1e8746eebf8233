import{o}from"./chunk-QGE5EIPL.js";import"./chunk-7YWNL4B7.js";import"./chunk-SFR2SG6I.js";import"./chunk-F4PVQ3MD.js";import"./chunk-HA27NLMJ.js";export{o as LevelPicker};
